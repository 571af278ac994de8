// Finds a high peak by climbing: take the highest sample, then look closer around it.

import { placeAt, positionOf, tileAt } from "./mercator.js";
import { get } from "./server.js";

/** @import { Place } from "./mercator.js" */
/** @import { Query } from "./server.js" */

const SIZE = 128;

/** Each look is this many zoom levels closer than the last. */
const STRIDE = 3;

/**
 * The highest sample of the tile around `near`, less a handicap for its distance: a whole tile away
 * costs the tile's whole range of heights.
 * @param {Query} query
 * @param {Place} near
 * @param {number} z
 */
async function climb(query, near, z) {
  const tile = tileAt(near, z);
  const floats = { layer: "height", format: "raw", depth: 32, size: SIZE };
  const response = await get("tile", { ...query, ...floats, ...tile });
  const heights = new Float32Array(await response.arrayBuffer());
  const side = 2 ** z;
  const handicap = (Math.max(...heights) - Math.min(...heights)) * side;
  const start = positionOf(near);
  const samples = Array.from(heights, (height, index) => {
    const u = (tile.x + ((index % SIZE) + 0.5) / SIZE) / side;
    const v = (tile.y + (Math.floor(index / SIZE) + 0.5) / SIZE) / side;
    return { u, v, rank: height - handicap * Math.hypot(u - start.u, v - start.v) };
  });
  return placeAt(samples.reduce((best, sample) => (sample.rank > best.rank ? sample : best)));
}

/**
 * @param {Query} query
 * @param {Place} place where to start
 * @param {number} from the zoom level of the first tile searched
 * @param {number} to the deepest level to search
 * @returns {Promise<Place>}
 */
export async function findPeak(query, place, from, to) {
  for (let z = Math.min(from, to); z <= to; z += STRIDE) {
    place = await climb(query, place, z);
  }
  return place;
}
