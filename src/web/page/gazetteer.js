// Asks the server for a world's named places.

import { frameOf } from "./frame.js";
import { groundOf } from "./query.js";
import { getJson } from "./server.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Facts
 * @property {string} kind
 * @property {string} name
 * @property {number} [area] in km²
 * @property {number} [length] of a river, in metres
 * @property {number} [elevation] of a peak, in metres
 */

/**
 * A named place, as a GeoJSON feature whose positions are the map's longitudes and latitudes.
 * @typedef {object} Entry
 * @property {"Feature"} type
 * @property {number} id
 * @property {Facts} properties
 * @property {{type: any, coordinates: any}} geometry a point in a list, and the full shape by `id`
 * @property {[number, number, number, number]} bbox of the whole place, in metres on a plane
 */

/** @param {Pick<Scene, "picture">} scene */
export function frameOfScene({ picture: { values } }) {
  return frameOf({ surface: values.surface, width: Number(values.width) });
}

/**
 * @param {any[]} coordinates
 * @returns {Entry["bbox"]}
 */
function boundsOf(coordinates) {
  const [xs, ys] = [0, 1].map((axis) => coordinates.flat(Infinity).filter((_, i) => i % 2 === axis));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/**
 * @param {Pick<Scene, "query" | "picture">} scene of a world
 * @param {Record<string, string | number>} filter
 * @param {AbortSignal} [signal]
 * @returns {Promise<Entry[]>} the greatest first
 */
export async function getEntries(scene, filter, signal) {
  const { toMap } = frameOfScene(scene);
  /** @type {(coordinates: any[]) => any[]} */
  const convert = (coordinates) => (typeof coordinates[0] === "number" ? toMap(coordinates) : coordinates.map(convert));
  /** @type {{features: Entry[]}} */
  const { features } = await getJson("gazetteer", { ...groundOf(scene.query), ...filter }, signal);
  return features.map(({ geometry: { type, coordinates }, bbox = boundsOf(coordinates), ...rest }) => ({
    ...rest,
    bbox,
    geometry: { type, coordinates: convert(coordinates) },
  }));
}
