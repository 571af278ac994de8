// Rivers and lakes in vector tiles. No test depends on where a world has them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { EXTENT, STEP, contains, crossings, getTile, isWellInside, lengthOf, ogr } from "../support/vector.mjs";

let daemon;
before(async () => (daemon = await startDaemon()));
after(() => daemon.stop());

/** A line has one flow, that of its lower end. */
const ROUGHLY = 1.6;

const tiles = new Map();

function tileOf(query, { z, x, y }) {
  const key = `${query} ${z} ${x} ${y}`;
  tiles.set(key, tiles.get(key) ?? getTile(daemon, { z, x, y }, query));
  return tiles.get(key);
}

/** The tile of zoom `z` that holds a point of another, and the point in that. It wraps at 180°. */
function locate(from, point, z = from.z) {
  const [x, y] = ["x", "y"].map((axis) => (from[axis] * EXTENT + point[axis]) * 2 ** (z - from.z));
  const [column, row] = [Math.floor(x / EXTENT), Math.floor(y / EXTENT)];
  return { tile: { z, x: (column + 2 ** z) % 2 ** z, y: row }, at: { x: x - column * EXTENT, y: y - row * EXTENT } };
}

const isIn = (water, kind, point) => water.some((polygon) => polygon.class === kind && contains(polygon, point));

/** The vertices of the tile's rivers, but for those at sea. Each has its river's flow. */
async function verticesOnLand(query, tile) {
  const { waterway, water } = await tileOf(query, tile);
  return waterway
    .filter(({ width }) => width > 0)
    .flatMap(({ flow, paths }) => paths[0].map((point) => ({ flow, ...point })))
    .filter((point) => isWellInside(point) && !isIn(water, "sea", point));
}

/** A place halfway up one of the world's great rivers, found from the top down. */
async function placeOnRiver(query, z) {
  const tile = await tileOnRiver(query, z);
  const vertices = await verticesOnLand(query, tile);
  const greatest = Math.max(...vertices.map(({ flow }) => flow));
  const great = vertices.filter(({ flow }) => flow > greatest / 4);
  return { tile, at: great[great.length >> 1] };
}

/** The pixel of the whole map, among some columns, that has the most flow. */
async function greatestFlow(query, columns = 256) {
  const tile = { z: 0, x: 0, y: 0 };
  const flowAt = await nodeOf(query, tile, "flow");
  const pixels = Array.from({ length: 256 * columns }, (_, i) => ({ x: ((i >> 8) + 0.5) * STEP, y: ((i % 256) + 0.5) * STEP }));
  return { tile, at: pixels.reduce((a, b) => (flowAt(b) > flowAt(a) ? b : a), pixels[128]) };
}

async function tileOnRiver(query, z) {
  const { tile, at } = await (z <= 2 ? greatestFlow(query) : placeOnRiver(query, z - 1));
  return locate(tile, at, z).tile;
}

async function nodeOf(query, tile, name) {
  const raw = await daemon.body(`/tile?${query}&${new URLSearchParams(tile)}&layer=channels&channels=${name}&format=raw&depth=32`);
  return ({ x, y }) => raw.readFloatLE(4 * (256 * Math.floor(y / STEP) + Math.floor(x / STEP)));
}

/** Follows a river from a vertex to its end. Returns that, and how many borders it crossed. */
async function follow(query, place, flow = 0, borders = 0) {
  const isHere = ({ x, y }) => x === place.at.x && y === place.at.y;
  const river = (await tileOf(query, place.tile)).waterway.find(({ paths }) => paths[0].some(isHere) && !isHere(paths[0].at(-1)));
  if (!river) {
    return { ...place, borders };
  }
  assert.ok(query.includes("terra") || river.flow > flow / ROUGHLY, `the flow falls from ${flow} to ${river.flow}`);
  // Both tiles keep the segment that crosses their border.
  const rest = river.paths[0].slice(river.paths[0].findIndex(isHere));
  const beyond = rest.find(({ x, y }) => Math.min(x, y) < 0 || Math.max(x, y) >= EXTENT);
  return follow(query, locate(place.tile, beyond ?? rest.at(-1)), river.flow, borders + (beyond ? 1 : 0));
}

// With less rain, some of the first one's rivers would end in dry basins.
const SURVEYS = [["world=terra&knobs=wetness:2", 4], ["world=terra&seed=1", 6], ["world=haven", 2]];

test("rivers lead from tile to tile into the sea", async () => {
  let crossed = 0;
  for (const [query, z] of SURVEYS) {
    const start = await tileOnRiver(query, z);
    const starts = (await tileOf(query, start)).waterway.map(({ paths }) => paths[0][0]);
    for (const source of starts.filter(isWellInside).filter((_, i) => i % 5 === 0)) {
      const { tile, at, borders } = await follow(query, { tile: start, at: source });
      const { water } = await tileOf(query, tile);
      // A lake shows up to three cells short of its shore.
      const near = [-3, 0, 3].flatMap((i) => [-3, 0, 3].map((j) => ({ x: at.x + i * STEP, y: at.y + j * STEP })));
      assert.ok(isIn(water, "sea", at) || near.some((point) => isIn(water, "inland", point)), `${query}: it ends at ${JSON.stringify([tile, at])}`);
      crossed += borders;
    }
  }
  assert.ok(crossed > 5, `${crossed}`);
});

test("rivers lie on the raster's, and have their flow", async () => {
  for (const [query, z] of SURVEYS) {
    const tile = await tileOnRiver(query, z);
    const [vertices, flowAt] = [await verticesOnLand(query, tile), await nodeOf(query, tile, "flow")];
    // At a river's mouth, the pixel that holds a vertex may be sea.
    const astray = vertices.filter((point) => flowAt(point) < point.flow / ROUGHLY);
    const exact = vertices.filter((point) => Math.abs(flowAt(point) / point.flow - 1) < 0.06);
    const counts = `${query}: ${astray.length} and ${exact.length} of ${vertices.length}`;
    assert.ok(astray.length < 0.03 * vertices.length && exact.length > 0.2 * vertices.length, counts);
  }
});

test("rivers cross a border at the same points in both tiles, and 180° too", async () => {
  const counts = { x: 0, y: 0 };
  for (let seed = 0; counts.x < 3 || counts.y < 3; seed++) {
    assert.ok(seed < 10, "no rivers cross");
    const query = `world=terra&seed=${seed}`;
    const place = await greatestFlow(query, 1);
    const { tile } = locate(place.tile, place.at, 5);
    for (const axis of ["x", "y"]) {
      const [own, before] = await Promise.all([tile, locate(tile, { x: 0, y: 0, [axis]: -1 }).tile].map((at) => tileOf(query, at)));
      const entering = crossings(own.waterway, axis, 0, () => "river");
      assert.deepEqual(entering, crossings(before.waterway, axis, EXTENT, () => "river"));
      counts[axis] += entering.length;
    }
  }
});

test("inland water is valid, and is the raster's", async (t) => {
  const path = join(scratchFolder(t), "0-0-0.pbf");
  const pixels = Array.from({ length: 64 * 64 }, (_, i) => ({ x: (4 * (i % 64) + 0.5) * STEP, y: (4 * (i >> 6) + 0.5) * STEP }));
  for (const [query, z] of [["world=terra", 13], ["world=haven", 6]]) {
    const tile = await tileOnRiver(query, z);
    const [{ water }, depthAt] = [await tileOf(query, tile), await nodeOf(query, tile, "water")];
    const ashore = pixels.filter((pixel) => !isIn(water, "sea", pixel));
    const wet = ashore.filter((pixel) => depthAt(pixel) > 0);
    const wrong = ashore.filter((pixel) => isIn(water, "inland", pixel) !== depthAt(pixel) > 0);
    assert.ok(wrong.length < wet.length / 20, `${query}: ${wrong.length} of ${wet.length}`);
    fs.writeFileSync(path, await daemon.body(`/tiles/${z}/${tile.x}/${tile.y}.mvt?${query}`));
    assert.deepEqual(ogr(path, "SELECT sum(ST_IsValid(geometry)) AS valid FROM water"), [water.length]);
  }
});

test("a wider map has the same rivers, enlarged", async () => {
  const [own, wide] = await Promise.all(["", "&width=81920"].map((more) => tileOf(`world=haven${more}`, { z: 0, x: 0, y: 0 })));
  for (const [field, factor] of Object.entries({ flow: 100, width: 10 })) {
    const [most, enlarged] = [own, wide].map(({ waterway }) => Math.max(...waterway.map((river) => river[field])));
    assert.ok(Math.abs(enlarged / most / factor - 1) < 1e-9, field);
  }
  const lengths = [own, wide].map(({ waterway }) => waterway.reduce((sum, { paths }) => sum + lengthOf(paths[0]), 0));
  assert.ok(Math.abs(lengths[1] / lengths[0] - 1) < 0.01, `${lengths}`);
});

test("a link that is longer than the tile is cut short", async () => {
  const { tile, at } = await placeOnRiver("world=haven", 9);
  const { waterway } = await tileOf("world=haven", locate(tile, at, 16).tile);
  const points = waterway.flatMap(({ paths }) => paths[0]);
  const reach = Math.max(...points.flatMap(({ x, y }) => [x, y]).map((at) => Math.abs(at - EXTENT / 2)));
  assert.equal(reach, EXTENT);
});
