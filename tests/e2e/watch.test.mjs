// `serve --watch`: the server's half of the edit loop.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { daemonFor, run, until } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

const hills = (frequency) =>
  `{"version": 1, "output": "h", "nodes": {\n"h": {"type": "perlin",\n"frequency": ${frequency}}}}`;

async function watching(t, files, flags = ["--watch"]) {
  const folder = scratchFolder(t);
  const at = (name) => path.join(folder, name);
  const save = (name, contents) => fs.writeFileSync(at(name), contents);
  Object.entries(files).forEach(([name, contents]) => save(name, contents));
  const daemon = await daemonFor(t, ["--worlds", folder, "--cache-mb", "0", ...flags]);
  const revOf = async (name) =>
    (await daemon.json("/worlds")).worlds.find((world) => world.name === name)?.rev;
  /** Makes an edit, and waits for the world to appear, change or go. */
  const changes = async (name, edit) => {
    const before = await revOf(name);
    edit();
    await until(async () => (await revOf(name)) !== before, `${name} to change`);
  };
  const problems = async () => (await daemon.json("/worlds")).problems;
  return { daemon, at, save, revOf, changes, problems };
}

test("a world shows when it appears, changes or goes, however it is saved", async (t) => {
  const { at, save, revOf, changes } = await watching(t, { "a.json": hills(3) });
  await changes("a", () => save("a.json", hills(4)));
  await changes("a", () => {
    save(".a.json.new", hills(5));
    fs.renameSync(at(".a.json.new"), at("a.json"));
  });
  const target = path.join(scratchFolder(t), "elsewhere");
  fs.writeFileSync(target, hills(6));
  await changes("b", () => fs.symlinkSync(target, at("b.json")));
  await changes("b", () => fs.writeFileSync(target, hills(5)));
  await until(async () => (await revOf("a")) === (await revOf("b")));
  await changes("a", () => fs.rmSync(at("a.json")));
  assert.equal(await revOf("a"), undefined);
});

test("a mistake is listed, keeps the last good world, and holds up no other", async (t) => {
  const files = { "a.json": hills(3), "b.json": hills(3) };
  const { daemon, save, revOf, changes, problems } = await watching(t, files);
  assert.equal((await daemon.json("/worlds")).watching, true);
  assert.deepEqual(await problems(), []);
  const [rev, tile] = [await revOf("a"), await daemon.body("/tile?world=a")];

  save("a.json", hills(-1));
  await until(async () => (await problems())[0]?.line === 3);
  const [{ detail, ...place }] = await problems();
  assert.deepEqual(place, { world: "a", file: "a.json", line: 3 });
  assert.match(detail, /^node "h": frequency must be/);
  await daemon.logged(/\/a\.json:3: node "h"/);
  assert.equal(await daemon.metric("last_reload_successful"), 0);

  await changes("b", () => save("b.json", hills(4)));
  assert.equal(await revOf("a"), rev);
  assert.deepEqual(await daemon.body("/tile?world=a"), tile);

  await changes("a", () => save("a.json", hills(4)));
  assert.deepEqual(await problems(), []);
  assert.equal(await daemon.metric("last_reload_successful"), 1);
});

test("a file that is broken at start-up is reported, and can be mended", async (t) => {
  const { daemon, save, changes, problems } = await watching(t, { "a.json": "{\n\noops" });
  assert.match(daemon.log, /a\.json:3: JSON syntax error/);
  assert.equal((await problems())[0].line, 3);
  assert.match((await daemon.get("/tile?world=a")).json().detail, /^a\.json:3: JSON syntax/);
  await changes("a", () => save("a.json", hills(3)));
});

test("a picture is watched like its world, even while it is missing", async (t) => {
  const world = '{"version": 1, "output": "i", "nodes": {"i": {"image": "art/i.png"}}}';
  const { at, revOf, changes, problems } = await watching(t, { "a.json": world });
  const paint = (seed) => run(["render", "size=64", `seed=${seed}`, "-o", at("art/i.png")]);
  fs.mkdirSync(at("art"));
  await changes("a", () => paint(1));
  await changes("a", () => paint(2));
  const rev = await revOf("a");
  fs.rmSync(at("art/i.png"));
  assert.match((await until(async () => (await problems())[0])).detail, /art\/i\.png: cannot open/);
  assert.equal(await revOf("a"), rev);
});

test("without --watch, nothing is said of files", async (t) => {
  const { daemon } = await watching(t, { "a.json": hills(3) }, []);
  assert.deepEqual(Object.keys(await daemon.json("/worlds")), ["worlds"]);
});
