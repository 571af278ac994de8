import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The code blocks under a heading of docs/clients.md, pointed at the server at `url`. */
export function recipesUnder(heading, url) {
  const sections = readFileSync("docs/clients.md", "utf8").split(/^## /m);
  const section = sections.find((text) => text.startsWith(heading));
  assert.ok(section, `docs/clients.md has no section on ${heading}`);
  return [...section.matchAll(/^```\w+\r?\n(.*?)^```/gms)].map(([, code]) =>
    code.replaceAll("http://localhost:8080", url),
  );
}
