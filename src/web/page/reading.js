// Asks the server for the ground, elevation and slope at the pin, in the detail that the map shows.

import { MAX_LATITUDE } from "./mercator.js";
import { asImage } from "./query.js";
import { getJson } from "./server.js";
import { detailLevel } from "./style.js";

/** @import { View } from "./camera.js" */
/** @import { Place } from "./mercator.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {Place & {label?: {view: View, z: number}}} Pin
 * On a peak's label, it has the zoom level of the tile that held that in the view.
 */

/**
 * @typedef {object} Point
 * @property {number} elevation
 * @property {number} slope
 * @property {number} height
 * @property {string} [cover] the kind of ground or water, in a world
 * @property {number} [water] the depth of a river or lake, in the world's own metres
 * @property {{name: string} | null} [basin] the river whose mouth it drains to
 * @property {[number, number]} place longitude and latitude on a globe, and metres on a plane
 * @property {Record<string, number>} [channels] by node
 */

/** @typedef {{pin: Pin, point?: Point, depth?: number, globe?: boolean, excuse?: string}} Reading */

const POLAR_CAP = "The map ends at 85° of latitude, so there is nothing to measure here.";

/**
 * The atlas's labels, contours and shores are traced from coarser pixels than a picture has.
 * @param {Pin} pin
 * @param {Scene} scene
 * @param {View} view
 */
function levelShown({ label }, { atlas, picture }, view) {
  const traced = label?.view === view ? label.z : Math.max(Math.floor(view.zoom), 0);
  return Math.min(atlas ? traced : detailLevel(view), picture.maxzoom);
}

/**
 * The metres of water over a point. Another `elevation` stretches a world with its water.
 * @param {Point} point
 * @param {Scene} scene
 */
function depthAt({ height, water = 0 }, { world, picture }) {
  const [low, high] = picture.values.elevation.split(",").map(Number);
  const [ownLow, ownHigh] = world.elevation ?? [low, high];
  const underSea = Math.max(-(ownLow + height * (ownHigh - ownLow)), 0);
  return world.atmosphere ? ((water || underSea) * (high - low)) / (ownHigh - ownLow) : 0;
}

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
  const place = { lon: pin.lon, lat: pin.lat, z: levelShown(pin, scene, view) };
  return getJson("point", { ...asImage(scene.query), ...place }, signal).then(
    (point) => ({ reading: { pin, point, depth: depthAt(point, scene), globe: scene.globe } }),
    (error) => ({ reading: { pin, excuse: error.message } }),
  );
}
