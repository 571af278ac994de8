// Chooses the values that black and white stand for, to suit the ground in view.

import { SQUARE_PIXELS } from "./camera.js";
import { clamp, placeAt, positionOf, tileAt } from "./mercator.js";
import { getJson } from "./server.js";
import { detailLevel } from "./style.js";

/** @import { View } from "./camera.js" */
/** @import { Node } from "./catalog.js" */
/** @import { Query } from "./query.js" */

/** @typedef {{min: number, max: number}} Extent */

/** Samples along each side of a tile. */
const SIZE = 48;

/** How far to look to each side of the centre, in pixels. */
const REACH = 256;

/** The server refuses a range much narrower than this. */
const NARROWEST = 1e-6;

/**
 * The least and greatest of the heights, or of the nodes' values, around a view. The few samples
 * have the map's own detail, on which slopes and fine noise depend.
 * @param {Query} query
 * @param {View} view
 * @param {AbortSignal} signal
 * @returns {Promise<Extent>}
 */
export async function measureExtent(query, view, signal) {
  const z = Math.max(Math.floor(view.zoom), 0);
  const { u, v } = positionOf(view);
  const reach = REACH / SQUARE_PIXELS / 2 ** view.zoom;
  const around = (/** @type {number} */ at) =>
    [at - reach, at + reach].map((side) => clamp(side, 0, 1));
  const corners = around(u).flatMap((u) => around(v).map((v) => tileAt(placeAt({ u, v }), z)));
  const tiles = new Map(corners.map((tile) => [`${tile.x}/${tile.y}`, tile]));
  const sampling = { detail: detailLevel(view), ...query, size: SIZE };
  const metas = await Promise.all(
    [...tiles.values()].map((tile) => getJson("meta", { ...sampling, ...tile }, signal)),
  );
  return spanOf(metas.map(({ values, height }) => values ?? height));
}

/**
 * @param {Extent[]} extents
 * @returns {Extent}
 */
function spanOf(extents) {
  return {
    min: Math.min(...extents.map(({ min }) => min)),
    max: Math.max(...extents.map(({ max }) => max)),
  };
}

/**
 * A `range` in round numbers that holds an extent, if that is more than one value.
 * @param {Extent} extent
 */
export function rangeAround({ min, max }) {
  if (max - min < NARROWEST) {
    return undefined;
  }
  const digits = Math.ceil(1 - Math.log10(max - min));
  const round = (/** @type {number} */ steps) => Number(`${steps}e${-digits}`);
  return `${round(Math.floor(min * 10 ** digits))},${round(Math.ceil(max * 10 ** digits))}`;
}

/**
 * Each end is the nodes' own bound, as a mask's 0 or 1, unless the values stay far from that.
 * @param {Extent} extent
 * @param {Node[]} nodes
 */
export function rangeForNodes(extent, nodes) {
  const known = nodes.map(({ range: [min, max] }) => ({ min, max }));
  const bounds = known.length > 0 ? spanOf(known) : extent;
  const slack = (extent.max - extent.min) / 2;
  const min = extent.min - bounds.min < slack ? bounds.min : extent.min;
  const max = bounds.max - extent.max < slack ? bounds.max : extent.max;
  return rangeAround({ min, max }) ?? rangeAround(bounds) ?? `${min - 1},${max + 1}`;
}
