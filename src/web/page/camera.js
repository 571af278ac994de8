// Views, and the geometry of MapLibre's camera.

import { MAX_LATITUDE, RADIANS_PER_DEGREE, clamp, positionOf } from "./mercator.js";

/** @import { World } from "./catalog.js" */
/** @import { Place } from "./mercator.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{lon: number, lat: number, zoom: number, pitch: number, bearing: number}} View */
/** @typedef {{width: number, height: number}} Size */

export const SOLID_PITCH = 60;
export const MAX_PITCH = 80;

/** The unit square's side on screen at zoom 0. */
export const SQUARE_PIXELS = 512;

/** The camera's distance from the centre of the view, in heights of the window. */
const CAMERA_DISTANCE = 1.5;

/** MapLibre ends the ground this share of the way from the centre up to the true horizon. */
const HORIZON_SHARE = 0.85;

/**
 * A released world's file can't change, so it is here that the landscapes among them are tilted.
 * @param {World} world
 * @returns {View}
 */
export function openingView({ view, built_in, surface }) {
  return built_in && surface === "plane" ? { ...view, pitch: view.pitch || SOLID_PITCH } : view;
}

/**
 * A world's view, zoomed to show as much in this window as it does in one of 512 pixels.
 * @param {View} view
 * @param {Size} size
 * @returns {View}
 */
export function fitView(view, { width, height }) {
  const side = Math.min(width, height) || SQUARE_PIXELS;
  return { ...view, zoom: view.zoom + Math.log2(side / SQUARE_PIXELS) };
}

/**
 * @param {View} view
 * @returns {View}
 */
export function roundView({ zoom, lat, lon, bearing, pitch }) {
  // A degree spans 512 * 2^zoom / 360 pixels; these digits place the centre within a tenth of one.
  const digits = Math.max(2, Math.ceil(zoom * Math.log10(2) + 2));
  return {
    zoom: Number(zoom.toFixed(3)),
    lat: Number(lat.toFixed(digits)),
    lon: Number(lon.toFixed(digits)),
    bearing: Number(bearing.toFixed(1)),
    pitch: Number(pitch.toFixed(1)),
  };
}

/**
 * The ground that a pixel spans at the centre of a view. A plane is true to scale everywhere.
 * @param {Scene} scene
 * @param {View} view
 */
export function metresPerPixel({ picture, globe }, { lat, zoom }) {
  const parallel = Number(picture.values.width) * (globe ? Math.cos(lat * RADIANS_PER_DEGREE) : 1);
  return parallel / (SQUARE_PIXELS * 2 ** zoom);
}

/**
 * How many pixels above the window's centre level ground meets the sky.
 * @param {number} pitch
 * @param {Size} size
 */
function horizonHeight(pitch, { height }) {
  return (HORIZON_SHARE * CAMERA_DISTANCE * height) / Math.tan(pitch * RADIANS_PER_DEGREE);
}

/**
 * The level ground that a row of the window shows, in pixels of the centre's scale: how far ahead
 * of the centre it is, and how far it reaches to each side.
 * @param {number} row in pixels above the centre
 * @param {number} pitch
 * @param {Size} size
 */
function groundInRow(row, pitch, { width, height }) {
  const tilt = pitch * RADIANS_PER_DEGREE;
  // It is so many times further from the camera than the centre is.
  const depth = 1 / (1 - (row * Math.tan(tilt)) / (CAMERA_DISTANCE * height));
  return { ahead: (depth * row) / Math.cos(tilt), aside: (depth * width) / 2 };
}

/**
 * Whether a place is near enough to be drawn. Above the horizon, only a nearby summit is.
 * @param {Place} place
 * @param {number} y where it falls in the window
 * @param {View} view
 * @param {Size} size
 */
export function isInSight(place, y, view, size) {
  const horizon = horizonHeight(view.pitch, size);
  const [here, there] = [positionOf(view), positionOf(place)];
  const pixels = Math.hypot(there.u - here.u, there.v - here.v) * SQUARE_PIXELS * 2 ** view.zoom;
  return size.height / 2 - y < horizon || pixels < groundInRow(horizon, view.pitch, size).ahead;
}

/**
 * How far towards the nearer pole the window's corners see, in pixels of the centre's scale.
 * @param {View} view
 * @param {Size} size
 */
function polewardReach({ lat, pitch, bearing }, size) {
  const turn = (lat < 0 ? bearing + 180 : bearing) * RADIANS_PER_DEGREE;
  const rows = [-size.height / 2, Math.min(size.height / 2, horizonHeight(pitch, size))];
  const reaches = rows.map((row) => {
    const { ahead, aside } = groundInRow(row, pitch, size);
    return ahead * Math.cos(turn) + aside * Math.abs(Math.sin(turn));
  });
  return Math.max(...reaches);
}

/**
 * No tile covers a globe's polar caps, which MapLibre fills with streaks. This is the latitude
 * nearest to the view's from which a cap is out of sight, or a small spot on a whole planet.
 * @param {View} view
 * @param {Size} size
 */
export function latitudeClearOfCaps(view, size) {
  // At an angle c from the pole, a pixel spans about 2πc / side. So the gap to the cap's rim
  // covers the reach when (c - rim) / c is this share.
  const share = (2 * Math.PI * polewardReach(view, size)) / (SQUARE_PIXELS * 2 ** view.zoom);
  // The view keeps at most four rims away, and is let go as the whole planet comes into sight.
  const kept = Math.min(share, 3 / 4) * clamp(view.zoom / 2, 0, 1);
  const limit = 90 - (90 - MAX_LATITUDE) / (1 - kept);
  return clamp(view.lat, -limit, limit);
}
