// The laws that water obeys, in pixels. tests/drainage has those of the lattice's cells.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { daemonFor, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { gridsOf, neighbours, picker, where } from "../support/grid.mjs";
import { STEP, contains, getTile } from "../support/vector.mjs";

let daemon;
before(async () => (daemon = await startDaemon()));
after(() => daemon.stop());

const SIZE = 128;
const NODES = ["terrain", "water", "flow"];
const tileQuery = (terrain, { z, x, y }) => `${terrain}&z=${z}&x=${x}&y=${y}`;

/** Tiles, ever deeper, that each hold a lake's shore. The first is picked among some rows of the map. */
async function* shores(terrain, rows, deepest, pick) {
  let tile = { z: 0, x: 0, y: 0 };
  for (let size = 512; tile.z <= deepest; size = SIZE) {
    const [, water, flow] = await gridsOf(daemon, tileQuery(terrain, tile), NODES, size);
    const isShore = (depth, i) => depth > 0 && flow[i] === 0 && neighbours(i, size).some((k) => water[k] === 0);
    const found = where(water, (depth, i) => isShore(depth, i) && (tile.z > 0 || rows(i / size / size)));
    if (found.length === 0) {
      return;
    }
    const i = pick(found);
    const inner = (index) => Math.floor((8 * index) / size);
    tile = { z: tile.z + 3, x: 8 * tile.x + inner(i % size), y: 8 * tile.y + inner(Math.floor(i / size)) };
    yield tile;
  }
}

/** Four pixels to a cell, so that no bank lies between two of them. */
async function assertLevelAndBanked(query) {
  const [bed, water, flow] = await gridsOf(daemon, query, NODES, SIZE);
  const lake = where(water, (depth, i) => depth > 0 && flow[i] === 0);
  for (const i of lake) {
    for (const k of neighbours(i, SIZE).filter((other) => flow[other] === 0)) {
      const fall = bed[i] + water[i] - bed[k] - water[k];
      assert.ok(water[k] > 0 ? Math.abs(fall) < 0.02 : fall < 0.02, `${query}: ${fall} m at ${i}`);
    }
  }
  return lake.length;
}

test("lakes are level and lie behind banks, at any zoom and latitude", async () => {
  const belts = [(v) => Math.abs(v - 0.5) < 0.2, (v) => Math.abs(v - 0.5) > 0.3];
  let checked = 0;
  for (let seed = 0; seed < 6; seed++) {
    for await (const tile of shores(`world=terra&seed=${seed}`, belts[seed % 2], 19, picker(seed))) {
      checked += (await assertLevelAndBanked(`${tileQuery(`world=terra&seed=${seed}`, tile)}&detail=${Math.max(tile.z - 3, 0)}`)) > 0;
    }
  }
  assert.ok(checked > 20, String(checked));
});

test("the raster, the vectors and /point agree about what is wet, and no peak is under water", async () => {
  const { cover } = (await daemon.json("/worlds")).worlds.find(({ name }) => name === "terra");
  const ice = cover.findIndex(({ name }) => name === "ice"); // it floats
  let checked = 0;
  for (const seed of [0, 7]) {
    const terrain = `world=terra&seed=${seed}`;
    const pick = picker(seed);
    for await (const tile of shores(terrain, () => true, 10, pick)) {
      const query = tileQuery(terrain, tile);
      const [bed, water] = await gridsOf(daemon, query, NODES, 256);
      const kinds = await daemon.body(`/tile?${query}&layer=landcover&format=raw`);
      const kindOf = (i) => (water[i] > 0 ? 1 : bed[i] < 0 ? 0 : 2);
      assert.deepEqual(where(kinds, (kind, i) => kind !== ice && Math.min(kind, 2) !== kindOf(i)), [], query);

      const vectors = await getTile(daemon, tile, terrain);
      const pixelOf = ({ x, y }) => Math.floor(y / STEP) * 256 + Math.floor(x / STEP);
      assert.ok(vectors.peak.every(({ paths }) => !(water[pixelOf(paths[0][0])] > 0)));
      const isClear = (_, i) => neighbours(i, 256).flatMap((k) => neighbours(k, 256)).every((k) => kindOf(k) === kindOf(i));
      const clear = where(water, isClear);
      for (const kind of [0, 1, 2]) {
        const i = pick(clear.filter((k) => kindOf(k) === kind && kinds[k] !== ice));
        if (i === undefined) {
          continue;
        }
        const [x, y] = [(i % 256) + 0.5, (i >> 8) + 0.5];
        const classes = vectors.water.filter((shape) => contains(shape, { x: x * STEP, y: y * STEP })).map((shape) => shape.class);
        assert.deepEqual(classes, [["sea"], ["inland"], []][kind], query);
        const at = [tile.x + x / 256, tile.y + y / 256].map((part) => part / 2 ** tile.z);
        const point = await daemon.json(`/point?${terrain}&z=${tile.z}&at=${at}`);
        assert.deepEqual([point.cover === "sea", point.water > 0], [kind === 0, kind === 1]);
        checked++;
      }
    }
  }
  assert.ok(checked > 10, String(checked));
});

/** A plane that slopes to a sea in the south, unless it has none, with a hollow at 8000,8000. */
async function serveHollows(t, variants) {
  const folder = scratchFolder(t);
  for (const [name, { floor, hasSea = true, ...drain }] of Object.entries(variants)) {
    const nodes = {
      south: { coordinate: "y" },
      tilt: { curve: "south", points: [[0, 500], [24000, 200], [32000, hasSea ? -200 : 100]] },
      away: { distance_to: [[8000, 8000]] },
      hollow: { curve: "away", points: [[0, floor - 400], [3000, 0]] },
      g: { add: ["tilt", "hollow"] },
      terrain: { drain: "g", ruggedness: 0.1, ...drain },
      water: { water: "terrain" },
      flow: { flow: "terrain" },
    };
    const world = { version: 1, width: 32000, elevation: [-500, 1000], output: "terrain", nodes };
    fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify(world));
  }
  return daemonFor(t, ["--worlds", folder]);
}

test("a hollow below 0 is a lake or a dry basin, unless there is no other sea", async (t) => {
  const own = await serveHollows(t, {
    wet: { floor: -200, rain: 2000 },
    dry: { floor: -200, rain: 30, temperature: 28 },
    alone: { floor: -200, hasSea: false },
  });
  for (const z of [0, 4, 9]) {
    const [wet, dry, alone] = await Promise.all(["wet", "dry", "alone"].map((world) => own.json(`/point?world=${world}&place=8100,8000&z=${z}`)));
    assert.ok(wet.cover === "fresh water" && wet.elevation < -100 && wet.elevation + wet.water > 300, JSON.stringify(wet));
    assert.ok(dry.water === 0 && dry.elevation >= 0 && dry.elevation < 5, JSON.stringify(dry));
    assert.equal(alone.cover, "sea");
  }
});

test("a lake shrinks as the climate dries, and so do streams", async (t) => {
  const rains = [2000, 700, 450, 60];
  const own = await serveHollows(t, Object.fromEntries(rains.map((rain) => [`r${rain}`, { floor: 50, rain, temperature: 22 }])));
  const [lakes, streams] = [[], []];
  for (const rain of rains) {
    const [, water, flow] = await gridsOf(own, `world=r${rain}`, NODES, 512);
    lakes.push(where(water, (depth) => depth > 5).length);
    streams.push(where(flow, (km2) => km2 > 0).length);
  }
  assert.ok(lakes[0] > lakes[1] && lakes[1] > lakes[2] && lakes[2] > 0 && lakes[3] === 0, String(lakes));
  assert.ok(streams[3] < streams[0] / 20, String(streams));
});

test("terra's desert lakes dry up without rain on their mountains", async () => {
  const lakesWith = async (wetness) => {
    const [bed, water, warmth] = await gridsOf(daemon, `world=terra&knobs=wetness:${wetness}`, ["terrain", "water", "temperature"], 1024);
    // Water at the sea's level is an arm of it that has been cut off.
    return where(water, (depth, i) => depth > 5 && bed[i] + depth > 1 && warmth[i] > 0).length;
  };
  const [usual, dry] = [await lakesWith(1), await lakesWith(0.1)];
  assert.ok(usual > 100 && dry < usual / 4, `${dry} of ${usual}`);
});

test("haven has streams to wade and a pond, and its rivers favour no direction", async () => {
  const lengths = [0, 0];
  for (let seed = 0; seed < 6; seed++) {
    const [, water, flow] = await gridsOf(daemon, `world=haven&seed=${seed}`, NODES, 1024);
    assert.ok(where(water, (depth, i) => depth > 0.1 && depth < 1 && flow[i] > 0).length * 8 * 8 > 20e3, `seed ${seed}`);
    assert.ok(where(water, (depth, i) => depth > 0.2 && flow[i] === 0).length * 8 * 8 > 5e3, `seed ${seed}`);
    for (const { paths } of (await getTile(daemon, { z: 0, x: 0, y: 0 }, `world=haven&seed=${seed}`)).waterway) {
      const [dx, dy] = ["x", "y"].map((axis) => Math.abs(paths[0].at(-1)[axis] - paths[0][0][axis]));
      lengths[Number(Math.min(dx, dy) > Math.tan(Math.PI / 8) * Math.max(dx, dy))] += Math.hypot(dx, dy);
    }
  }
  assert.ok(lengths[1] / lengths[0] > 0.7 && lengths[1] / lengths[0] < 1.4, String(lengths));
});
