// The ground in view as one image: a window that the server will render, as a heightmap, GeoTIFF or level.

import { metresPerPixel } from "./camera.js";
import { isSetting } from "./catalog.js";
import { clamp, positionOf } from "./mercator.js";
import { groundOf, pick, queryOf, urlOf } from "./query.js";
import { rangeAround } from "./range.js";
import { Refusal, getJson } from "./server.js";
import { isSettled } from "./state.js";

/** @import { Size, View } from "./camera.js" */
/** @import { Measurements } from "./measurements.js" */
/** @import { Query } from "./query.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Cutout
 * @property {Query} query of the terrain and the window, with any pass-through arguments
 * @property {Query} words the same for the command line: canonical, so safe in a shell, and without those
 * @property {Size} pixels
 * @property {number[]} extent its metres across and down
 * @property {number[]} metres what the heightmap's black and white stand for
 * @property {string} range the same as heights
 * @property {Query} [level] what makes it a level, if the server allows one
 */

/** @typedef {{measurements: Measurements, cutout?: Cutout, excuse?: string}} Offer */

/** The image's longer side. It is halved until it is within the server's limits. */
const [LARGEST_SIZE, SMALLEST_SIZE] = [2048, 64];

/** The same for the steps between a level's samples. */
const MOST_STEPS = 512;

/** Of the height scale. Stretched over 16 bits, a narrower one would show the rounding of floats as terrain. */
const NARROWEST_RANGE = 1e-4;

/**
 * @param {number} value
 * @param {number} step
 * @returns {number} with no digits that are much finer than `step`
 */
function roundFor(value, step) {
  return Number(value.toFixed(clamp(Math.ceil(-Math.log10(step)), 0, 100)));
}

/**
 * The centre and extent, in metres, of as much of a plane as the page draws.
 * @param {Scene} scene
 * @param {View} view
 * @param {number[]} extent of the view
 */
function clipToPlane({ picture, wraps }, view, extent) {
  const width = Number(picture.values.width);
  const { u, v } = positionOf(view);
  const sides = [u, v].map((at, axis) => {
    const ends = [-0.5, 0.5].map((share) => at * width + share * extent[axis]);
    return wraps && axis === 0 ? ends : ends.map((end) => clamp(end, 0, width));
  });
  return { centre: sides.map(([a, b]) => (a + b) / 2), extent: sides.map(([a, b]) => b - a) };
}

/**
 * What the map would show from straight above, with north up. Its pixels are square.
 * @param {Measurements} measurements
 * @param {Size} screen
 * @param {number} size its longer side
 * @returns {Query}
 */
function windowOf({ scene, view }, screen, size) {
  const width = Number(scene.picture.values.width);
  const seen = [screen.width, screen.height].map((side) => side * metresPerPixel(scene, view));
  if (scene.globe && Math.min(...seen) > width / 4) {
    return { projection: "geographic", size: String(size) };
  }
  const { centre, extent } = scene.globe
    ? { centre: [view.lon, view.lat], extent: seen.map((side) => Math.min(side, width / 2)) }
    : clipToPlane(scene, view, seen);
  const pitch = Number((Math.max(...extent) / size).toPrecision(3));
  const pixels = extent.map((side) => Math.max(Math.round((size * side) / Math.max(...extent)), 1));
  return {
    center: centre.map((at) => roundFor(at, scene.globe ? (360 * pitch) / width : pitch)).join(),
    extent: pixels.map((count) => roundFor(count * pitch, pitch / 1000)).join(),
    size: String(size),
  };
}

/**
 * The heightmap spends its 16 bits on the ground that is there, between round numbers of metres.
 * @param {any} meta
 */
function fitRange({ elevation: { min, max }, parameters }) {
  const [low, high] = parameters.elevation;
  const margin = Math.max(NARROWEST_RANGE * (high - low) - (max - min), 0) / 2;
  const fitted = rangeAround({ min: min - margin, max: max + margin });
  const metres = fitted ? fitted.split(",").map(Number) : [low, high];
  const range = metres.map((end) => roundFor((end - low) / (high - low), 1e-9)).join();
  return { metres, range };
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Query | undefined>}
 */
async function largestLevel(query, signal) {
  for (let steps = MOST_STEPS; steps >= SMALLEST_SIZE; steps /= 2) {
    const level = { size: String(steps + 1), format: "glb" };
    try {
      await getJson("meta", { ...query, ...level }, signal);
      return level;
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
    }
  }
  return undefined;
}

/**
 * @param {Measurements} measurements
 * @param {Size} screen
 * @param {AbortSignal} signal
 * @returns {Promise<Cutout>}
 */
async function cutOut(measurements, screen, signal, size = LARGEST_SIZE) {
  const window = windowOf(measurements, screen, size);
  const query = { ...groundOf(measurements.scene.query), ...window };
  try {
    const meta = await getJson("meta", query, signal);
    const canonical = groundOf(queryOf(urlOf(meta.url.slice(1))));
    const isTerrain = (/** @type {string} */ name) => isSetting(measurements.scene.request.catalog, name);
    const words = { ...pick(canonical, isTerrain), ...window };
    const level = await largestLevel(query, signal);
    return { query, words, level, pixels: meta.image, extent: meta.extent, ...fitRange(meta) };
  } catch (error) {
    if (error instanceof Refusal && size > SMALLEST_SIZE) {
      return cutOut(measurements, screen, signal, size / 2);
    }
    throw error;
  }
}

/**
 * It samples the whole image, so it waits until it is wanted.
 * @param {State} state
 * @param {Size} screen
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function loadOffer(state, screen, signal) {
  if (!state.sharing || !isSettled(state)) {
    return { offer: undefined };
  }
  const { measurements } = state;
  return cutOut(measurements, screen, signal).then(
    (cutout) => ({ offer: { measurements, cutout } }),
    (error) => ({ offer: { measurements, excuse: error.message } }),
  );
}
