// The npm package, $PACKAGE, installed from its tarball in an empty folder.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const project = fs.mkdtempSync(path.join(os.tmpdir(), "noisetile-test-"));
process.on("exit", () => fs.rmSync(project, { recursive: true }));

fs.writeFileSync(`${project}/package.json`, '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", path.resolve(process.env.PACKAGE)], { cwd: project });

export const installed = `${project}/node_modules/noisetile`;

export const importInstalled = (file) => import(pathToFileURL(`${installed}/${file}`));

/** A folder's files, by their names. */
export function filesIn(folder) {
  return Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`)]));
}
