// Which files an image node may name.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

/** A folder of worlds, with a picture in it and another beside it. */
function folders(t) {
  const outer = scratchFolder(t);
  const at = (name) => path.join(outer, "worlds", name);
  fs.mkdirSync(at("..2026_01_01/art"), { recursive: true });
  fs.mkdirSync(at("../worlds2"));
  run(["render", "size=8", "-o", at("../worlds2/out.png")]);
  fs.copyFileSync(at("../worlds2/out.png"), at("..2026_01_01/art/in.png"));
  const check = (image, world = at("w.json")) => {
    const text = `{"version": 1, "output": "a", "nodes": {"a": {\n"image": "${image}"}}}`;
    fs.writeFileSync(at("w.json"), text);
    return run(["check", world]);
  };
  return { at, check };
}

test("links that stay inside work, as in a Kubernetes ConfigMap", (t) => {
  const { at, check } = folders(t);
  fs.symlinkSync("..2026_01_01", at("..data"));
  fs.symlinkSync("..data/art/in.png", at("in.png"));
  fs.symlinkSync(at("in.png"), at("absolute.png"));
  fs.symlinkSync("worlds", at("../linked"));
  for (const name of ["in.png", "./in.png", "..data/art/in.png", "absolute.png"]) {
    assert.equal(check(name).status, 0, name);
  }
  assert.equal(check("in.png", at("../linked/w.json")).status, 0);
});

test("what is outside the folder, or no picture, is refused by name and line", (t) => {
  const { at, check } = folders(t);
  fs.symlinkSync("../worlds2/out.png", at("link.png"));
  fs.symlinkSync("../worlds2", at("door"));
  execFileSync("mkfifo", [at("pipe.png")]);
  for (const [name, cause] of [
    ["../worlds2/out.png", "must be in the world's folder"],
    ["door/../../worlds2/out.png", "must be in the world's folder"],
    [at("../worlds2/out.png"), "must be in the world's folder"],
    ["link.png", "leads out of the world's folder"],
    ["door/out.png", "leads out of the world's folder"],
    ["pipe.png", "not a regular file"],
    [".", "not a regular file"],
    ["none.png", "No such file"],
    ["w.json", "not a PNG file"],
  ]) {
    const { status, stderr } = check(name);
    assert.equal(status, 2, name);
    assert.ok(stderr.includes(`w.json:2: node "a": ${name}: `) && stderr.includes(cause), stderr);
  }
});
