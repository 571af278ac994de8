import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The code blocks under a heading of a page, pointed at the server at `url`. */
export function recipesUnder(heading, url, page = "docs/clients.md") {
  const sections = readFileSync(page, "utf8").split(/^## /m);
  const section = sections.find((text) => text.startsWith(heading));
  assert.ok(section, `${page} has no section on ${heading}`);
  return [...section.matchAll(/^```\w+\r?\n(.*?)^```/gms)].map(([, code]) =>
    code.replaceAll("http://localhost:8080", url),
  );
}
