// Asks the server for the ground, elevation and slope at the pin, in the detail that the map shows.

import { MAX_LATITUDE } from "./mercator.js";
import { asImage } from "./query.js";
import { getJson } from "./server.js";
import { detailLevel } from "./style.js";

/** @import { Place } from "./mercator.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Point
 * @property {number} elevation
 * @property {number} slope
 * @property {number} height
 * @property {string} [cover] the kind of ground or water, in a world
 * @property {number} [water] its depth
 * @property {[number, number]} place longitude and latitude on a globe, and metres on a plane
 * @property {Record<string, number>} [channels] by node
 */

/** @typedef {{pin: Place, point?: Point, globe?: boolean, excuse?: string}} Reading */

const POLAR_CAP = "The map ends at 85° of latitude, so there is nothing to measure here.";

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function loadReading({ pin, scene, view }, signal) {
  if (!pin || !scene || !view) {
    return { reading: undefined };
  }
  if (Math.abs(pin.lat) > MAX_LATITUDE) {
    return { reading: { pin, excuse: POLAR_CAP } };
  }
  const z = Math.min(detailLevel(view), scene.picture.maxzoom);
  return getJson("point", { ...asImage(scene.query), ...pin, z }, signal).then(
    (point) => ({ reading: { pin, point, globe: scene.globe } }),
    (error) => ({ reading: { pin, excuse: error.message } }),
  );
}
