// Trees and boulders: the list, the picture, and that they agree.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { daemonFor, run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

const ground = { name: "ground", colour: "#808080", texture: 0 };
const trees = (where, scatter) => ({ name: "tree", colour: "#208020", texture: 0, where, scatter: { spacing: 10, size: 4, ...scatter } });
const flat = (cover, keys) => ({ version: 1, output: "land", nodes: { land: { abs: 50 } }, cover: [ground, ...cover], ...keys });
const ROAD = { type: "Feature", properties: { kind: "road", width: 12 }, geometry: { type: "LineString", coordinates: [[100, 500], [900, 500]] } };

const WORLDS = {
  park: flat([trees(0.5)], { width: 1024 }),
  globe: flat([trees(0.5)], { surface: "sphere" }),
  wood: flat([trees(1, { size: 12 })], { width: 1024 }),
  mixed: flat([trees(0.8), { ...trees(0.25), name: 'a "pine"' }, { ...ground, where: 0.5 }], { width: 1024 }),
  road: flat([trees(1, { spacing: 4 })], {
    width: 1024,
    nodes: { land: { type: "simplex", wavelength: 90, octaves: 2, range: [40, 60] } },
    features: { type: "FeatureCollection", features: [ROAD] },
  }),
};

function serve(t, ...flags) {
  const folder = scratchFolder(t);
  for (const [name, world] of Object.entries(WORLDS)) fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify(world));
  return daemonFor(t, ["--worlds", folder, ...flags]);
}

const list = async (daemon, query) =>
  (await daemon.json(`/scatter?${query}`)).features.map(({ geometry, properties }) => ({ at: geometry.coordinates, ...properties }));
const picture = (daemon, query) => daemon.body(`/tile?${query}&layer=satellite&format=raw`);
const sorted = (things) => things.map((thing) => JSON.stringify(thing)).sort();
const radians = (degrees) => (degrees * Math.PI) / 180;
const METRES_IN_A_DEGREE = 40075016.686 / 360;

/** Windows 200 m across, and how far east and south of their centre a place lies. */
const round = (lon, lat) => [
  `world=globe&center=${lon},${lat}&extent=200`,
  ([x, y]) => [(((x - lon + 540) % 360) - 180) * Math.cos(radians(lat)) * METRES_IN_A_DEGREE, (lat - y) * METRES_IN_A_DEGREE],
];
const WINDOWS = [["world=park&center=-50,30&extent=200", ([x, y]) => [x + 50, y - 30]], round(10, 0), round(180, -50), round(-70, 83)];

test("each listed thing is drawn, and nothing else is, at a true spacing", async (t) => {
  const daemon = await serve(t);
  for (const [query, offsetOf] of WINDOWS) {
    const things = await list(daemon, query);
    assert.ok(Math.abs(things.length - 200) < 35, `${things.length} in ${query}`);
    const pixels = await picture(daemon, `${query}&size=400`);
    const isTree = (i) => pixels[3 * i + 1] > 2 * pixels[3 * i];
    const discs = things.map(({ at, size }) => [...offsetOf(at).map((metres) => 200 + 2 * metres), size]);
    for (const [x, y] of discs) assert.ok(isTree(Math.floor(y) * 400 + Math.floor(x)), `${x},${y} in ${query}`);
    for (let y = 10; y < 390; y++) {
      for (let x = 10; x < 390; x++) {
        assert.ok(!isTree(y * 400 + x) || discs.some(([a, b, radius]) => Math.hypot(x + 0.5 - a, y + 0.5 - b) < 1.4 * radius));
      }
    }
  }
});

test("four tiles list and draw what their parent does, on any instruction set", async (t) => {
  const [daemon, plain] = await Promise.all([serve(t), serve(t, "--isa", "baseline")]);
  for (const [world, z, x, y] of [["haven", 6, 24, 37], ["globe", 17, 0, 20000]]) {
    const parent = `world=${world}&z=${z}&x=${x}&y=${y}`;
    const whole = await picture(plain, `${parent}&size=200`);
    const things = [];
    for (const [i, j] of [[1, 1], [0, 1], [1, 0], [0, 0]]) {
      const child = `world=${world}&z=${z + 1}&x=${2 * x + i}&y=${2 * y + j}&size=100`;
      things.push(...(await list(daemon, child)));
      const part = await picture(daemon, child);
      for (let row = 0; row < 100; row++) {
        const start = (100 * j + row) * 600 + 300 * i;
        assert.ok(part.subarray(300 * row, 300 * row + 300).equals(whole.subarray(start, start + 300)), child);
      }
    }
    assert.ok(things.length > 10);
    assert.deepEqual(sorted(things), sorted(await list(plain, parent)));
  }
});

test("an entry has things as much as it shows, and a seed moves them", async (t) => {
  const daemon = await serve(t);
  const things = await list(daemon, "world=mixed&center=0,0&extent=1000");
  for (const [name, expected] of [["tree", 3000], ['a "pine"', 1250]]) {
    assert.ok(Math.abs(things.filter(({ kind }) => kind === name).length / expected - 1) < 0.08, name);
  }
  assert.notDeepEqual(await list(daemon, "world=park&z=3&seed=1"), await list(daemon, "world=park&z=3&seed=2"));
});

test("things keep out of water and off roads", async (t) => {
  const daemon = await serve(t);
  const things = await list(daemon, "world=haven&center=2750,5100&extent=500");
  const body = JSON.stringify({ type: "MultiPoint", coordinates: things.map(({ at }) => at) });
  const reply = await fetch(`${daemon.url}/points?world=haven&channels=water&detail=5`, { method: "POST", body });
  const { elevation, channels } = await reply.json();
  assert.ok(things.length > 500 && elevation.every((metres) => metres > 0));
  const wet = channels.water.filter((depth) => depth > 0); // finer detail frays the banks
  assert.ok(wet.length < things.length / 500, wet.join());

  const fromRoad = (await list(daemon, "world=road&center=500,500&extent=300")).map(({ at }) => Math.abs(at[1] - 500));
  assert.ok(fromRoad.length > 2000 && fromRoad.filter((metres) => metres < 6).length < 3);
});

test("a forest keeps its mean colour as its crowns appear", async (t) => {
  const daemon = await serve(t);
  for (const size of [32, 64, 128, 512]) {
    const greens = (await picture(daemon, `world=wood&z=2&size=${size}`)).filter((_, i) => i % 3 === 1);
    assert.equal(new Set(greens).size > 20, size > 32);
    assert.ok(Math.abs(greens.reduce((a, b) => a + b) / greens.length / 128 - 1) < 0.1, `at ${size}`);
  }
});

test("fresh water is paler in its shallows", async (t) => {
  const daemon = await serve(t);
  const window = "world=haven&center=2750,5100&extent=500&size=500";
  const pixels = await picture(daemon, window);
  const depths = new Float32Array(Uint8Array.from(await daemon.body(`/tile?${window}&layer=channels&channels=water&format=raw&depth=32`)).buffer);
  const deepest = depths.reduce((a, b) => Math.max(a, b));
  const commonestRed = (low, high) => {
    const reds = [...depths.keys()].filter((i) => depths[i] > low * deepest && depths[i] <= high * deepest).map((i) => pixels[3 * i]).sort((a, b) => a - b);
    return reds[reds.length >> 1];
  };
  assert.ok(commonestRed(0.2, 0.3) > commonestRed(0.8, 1) + 8);
});

test("a list that is too large, or a bad scatter, is refused with the cure", async (t) => {
  const daemon = await serve(t);
  for (const [query, cure] of [["world=globe", /at most 5000 m across/], ["z=20", /as in world=haven/]]) {
    const reply = await daemon.get(`/scatter?${query}`);
    assert.equal(reply.status, 400);
    assert.match(String(reply.body), cure);
  }
  const file = path.join(scratchFolder(t), "bad.json");
  for (const [cover, cure] of [
    [[trees(1, { size: 21 })], /at most twice/],
    [[trees(1, { spacing: undefined })], /"spacing" is missing/],
    [[trees(1, { shape: "cube" })], /crown, cone or rock/],
    [[{ ...trees(1), floats: true }], /floats/],
    [[5, 6, 7, 8, 9].map((spacing) => trees(1, { spacing })), /4 different spacings/],
  ]) {
    fs.writeFileSync(file, JSON.stringify(flat(cover)));
    const result = run(["check", file]);
    assert.notEqual(result.status, 0);
    assert.match(result.stdout + result.stderr, cure);
  }
});
