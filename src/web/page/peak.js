// Finds a summit by climbing: take the best one around, then look closer around it.

import { clamp, placeAt, positionOf } from "./mercator.js";
import { urlOf } from "./query.js";
import { download } from "./server.js";

/** @import { View } from "./camera.js" */
/** @import { Place, Position } from "./mercator.js" */
/** @import { Scene, Tileset } from "./scene.js" */

/** @typedef {Position & {elevation: number}} Sample */

/** A look takes in two by two tiles of this size. */
const SIZE = 64;

/** Each look is this many zoom levels closer than the last. */
const STRIDE = 3;

/** How many times the first look may double its width, to find land. */
const WIDENINGS = 2;

/** A small world shows true slopes even when all of it is in view, which is too far for a peak. */
const LEAST_ZOOM = 2;

/**
 * The samples of the four tiles around a position, in rows.
 * @param {Tileset} tileset
 * @param {Position} near
 * @param {number} z at least 1
 * @returns {Promise<Sample[]>}
 */
async function sampleAround({ query, values }, near, z) {
  const side = 2 ** z;
  const [west, north] = [near.u, near.v].map((at) => clamp(Math.round(at * side) - 1, 0, side - 2));
  const floats = { ...query, layer: "height", format: "raw", depth: 32, size: SIZE, z };
  const tiles = await Promise.all(
    [0, 1, 2, 3].map(async (i) => {
      const url = urlOf("tile", { ...floats, x: west + (i % 2), y: north + Math.floor(i / 2) });
      return new Float32Array(await (await download(url)).arrayBuffer());
    }),
  );
  const [low, high] = values.elevation.split(",").map(Number);
  return Array.from({ length: 4 * SIZE * SIZE }, (_, i) => {
    const [column, row] = [i % (2 * SIZE), Math.floor(i / (2 * SIZE))];
    const tile = tiles[2 * Math.floor(row / SIZE) + Math.floor(column / SIZE)];
    return {
      u: (west + (column + 0.5) / SIZE) / side,
      v: (north + (row + 0.5) / SIZE) / side,
      elevation: low + (high - low) * tile[(row % SIZE) * SIZE + (column % SIZE)],
    };
  });
}

/**
 * Whether a sample has neighbours all round, none of them higher and not all of them level with it.
 * @param {Sample} sample
 * @param {number} i
 * @param {Sample[]} samples
 */
function isSummit({ elevation }, i, samples) {
  const row = 2 * SIZE;
  const around = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1];
  const drops = around.map((offset) => elevation - samples[i + offset]?.elevation);
  const isInside = i % row > 0 && i % row < row - 1;
  return isInside && Math.min(...drops) >= 0 && Math.max(...drops) > 0;
}

/**
 * The highest summit above the sea, less a handicap for its distance: two tiles away costs the
 * whole range of the summits' elevations.
 * @param {Tileset} tileset
 * @param {Position} near
 * @param {number} z
 * @returns {Promise<Sample | undefined>}
 */
async function bestSummit(tileset, near, z) {
  const samples = await sampleAround(tileset, near, z);
  const summits = samples.filter(isSummit).filter(({ elevation }) => elevation > 0);
  const elevations = summits.map(({ elevation }) => elevation);
  const handicap = (Math.max(...elevations) - Math.min(...elevations)) * 2 ** (z - 1);
  const rank = (/** @type {Sample} */ { u, v, elevation }) =>
    elevation - handicap * Math.hypot(u - near.u, v - near.v);
  return summits.sort((a, b) => rank(b) - rank(a))[0];
}

/**
 * @param {Scene} scene
 * @param {View} view
 * @returns {Promise<(Place & {zoom: number}) | undefined>} a summit, and the zoom to see it from
 */
export async function findPeak({ world, picture }, view) {
  const zoom = Math.max(Math.round(world.true_slope_zoom) - 1, LEAST_ZOOM);
  const first = Math.max(Math.min(Math.floor(view.zoom), zoom - STRIDE), 1);
  const last = zoom + 1;
  let z = first;
  let peak = await bestSummit(picture, positionOf(view), z);
  while (!peak && z > Math.max(first - WIDENINGS, 1)) {
    peak = await bestSummit(picture, positionOf(view), --z);
  }
  while (peak && z < last) {
    z = Math.min(z + STRIDE, last);
    peak = (await bestSummit(picture, peak, z)) ?? peak;
  }
  return peak && { ...placeAt(peak), zoom };
}
