// Climate and cover in the built-in worlds, from outside.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor } from "../support/daemon.mjs";

const legendOf = async (daemon, world) => (await daemon.json("/worlds")).worlds.find(({ name }) => name === world).cover;
const floats = (bytes) => new Float32Array(Uint8Array.from(bytes).buffer);

test("terra has every kind of ground, and ice at both poles", async (t) => {
  const daemon = await daemonFor(t, []);
  const legend = await legendOf(daemon, "terra");
  const kinds = new Set(await daemon.body("/tile?world=terra&layer=landcover&format=raw&size=1024"));
  assert.deepEqual([...kinds].map((kind) => legend[kind].name).sort(), [
    "bare rock", "beach", "broadleaf forest", "conifer forest", "desert", "fresh water", "grassland", "ice",
    "rainforest", "salt flat", "savanna", "sea", "tundra", "wetland",
  ]);
  for (const lat of [90, -90]) assert.equal((await daemon.json(`/point?world=terra&lon=0&lat=${lat}&z=3`)).cover, "ice");
});

test("landcover's palette is the legend, and /point names its pixels", async (t) => {
  const daemon = await daemonFor(t, []);
  const legend = await legendOf(daemon, "haven");
  const png = await daemon.body("/tile?world=haven&layer=landcover");
  const palette = png.subarray(png.indexOf("PLTE") + 4).toString("hex", 0, 3 * legend.length);
  assert.equal(palette, legend.map(({ colour }) => colour.slice(1)).join(""));

  const tile = "world=haven&z=5&x=0&y=0&size=256&detail=5";
  const seen = new Set();
  for (const [x, y] of [[16, 16], [12, 14], [20, 10], [1, 1], [9, 20], [22, 22]]) {
    const kinds = await daemon.body(`/tile?${tile.replace("x=0&y=0", `x=${x}&y=${y}`)}&layer=landcover&format=raw`);
    for (const kind of new Set(kinds)) {
      const pixel = kinds.indexOf(kind);
      const at = [x * 256 + (pixel & 255), y * 256 + (pixel >> 8)].map((index) => (index + 0.5) / 8192);
      const point = await daemon.json(`/point?${tile}&at=${at}`);
      assert.equal(point.cover, legend[kind].name);
      seen.add(point.cover);
    }
  }
  assert.ok(seen.size >= 5, [...seen].join());
});

test("/point gives the depth of the water", async (t) => {
  const daemon = await daemonFor(t, []);
  const depths = floats(await daemon.body("/tile?world=terra&layer=channels&channels=water&format=raw&depth=32"));
  const pixel = depths.indexOf(depths.reduce((a, b) => Math.max(a, b)));
  const point = await daemon.json(`/point?world=terra&z=0&at=${((pixel & 255) + 0.5) / 256},${((pixel >> 8) + 0.5) / 256}`);
  assert.ok(point.water > 1 && Math.abs(point.water - depths[pixel]) < 1e-3);
});

test("deserts have fewer rivers", async (t) => {
  const daemon = await daemonFor(t, []);
  const samples = floats(await daemon.body("/tile?world=terra&size=1024&layer=channels&channels=terrain,rainfall,flow&format=raw&depth=32"));
  const [dry, wet] = [[0, 250], [1200, Infinity]].map(([low, high]) => {
    let [land, rivers] = [0, 0];
    for (let i = 0; i < samples.length; i += 3) {
      const counts = samples[i] > 0 && samples[i + 1] >= low && samples[i + 1] < high;
      land += counts;
      rivers += counts && samples[i + 2] > 50000;
    }
    return rivers / land;
  });
  assert.ok(dry < wet / 2, `${dry} and ${wet}`);
});

test("every world has a satellite view, the same on any instruction set; plain noise has none", async (t) => {
  const [daemon, plain] = await Promise.all([daemonFor(t, []), daemonFor(t, ["--isa", "baseline"])]);
  for (const { name } of (await daemon.json("/worlds")).worlds) {
    const target = `/tile?world=${name}&layer=satellite&format=raw&size=100`;
    const pixels = await daemon.body(target);
    assert.ok(new Set(pixels).size > 40, name);
    assert.ok(pixels.equals(await plain.body(target)), name);
  }
  const refusal = await daemon.get("/tile?layer=satellite");
  assert.equal(refusal.status, 400);
  assert.match(String(refusal.body), /needs one, as in world=terra/);
  assert.equal((await daemon.json("/point?at=0,0")).cover, undefined);
});
