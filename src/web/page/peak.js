// Finds a high peak by climbing: take the highest sample, then look closer around it.

import { placeAt, tileAt } from "./mercator.js";
import { get } from "./server.js";

/** @import { Place } from "./mercator.js" */
/** @import { Query, Tile } from "./server.js" */

const SIZE = 128;

/** Each look is this many zoom levels closer than the last. */
const STRIDE = 3;

/** Mercator stretches what lies nearer the poles, so the search keeps to this latitude. */
const FURTHEST_LATITUDE = 60;

/**
 * @param {Tile} tile
 * @param {Query} query
 */
async function highestIn(tile, query) {
  const floats = { layer: "height", format: "raw", depth: 32, size: SIZE };
  const response = await get("tile", { ...query, ...floats, ...tile });
  const heights = new Float32Array(await response.arrayBuffer());
  const side = 2 ** tile.z;
  const samples = Array.from(heights, (height, index) => {
    const u = (tile.x + ((index % SIZE) + 0.5) / SIZE) / side;
    const v = (tile.y + (Math.floor(index / SIZE) + 0.5) / SIZE) / side;
    const place = placeAt(u, v);
    // Heights lie in [0, 1], so a polar sample wins only in a tile that has no other kind.
    return { place, rank: height - (Math.abs(place.lat) > FURTHEST_LATITUDE ? 1 : 0) };
  });
  return samples.reduce((best, sample) => (sample.rank > best.rank ? sample : best)).place;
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
    place = await highestIn(tileAt(place, z), query);
  }
  return place;
}
