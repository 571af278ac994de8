// Between longitude and latitude, and the unit square that the tiles divide.

/** @typedef {{lon: number, lat: number}} Place */
/** @typedef {{u: number, v: number}} Position */
/** @typedef {{z: number, x: number, y: number}} Tile */

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** MapLibre takes every map to be this wide. */
export const EQUATOR_METRES = 40_075_016.686;

/** The latitude of the square's northern edge. */
export const MAX_LATITUDE = placeAt({ u: 0, v: 0 }).lat;

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}

/**
 * @param {Place} place
 * @returns {Position}
 */
export function positionOf({ lon, lat }) {
  const u = lon / 360 + 0.5;
  const v = 0.5 - Math.asinh(Math.tan(lat * RADIANS_PER_DEGREE)) / (2 * Math.PI);
  return { u: Math.abs(lon) > 180 ? u - Math.floor(u) : u, v };
}

/**
 * @param {Position} position
 * @returns {Place}
 */
export function placeAt({ u, v }) {
  const lat = Math.atan(Math.sinh(2 * Math.PI * (0.5 - v))) / RADIANS_PER_DEGREE;
  return { lon: 360 * (u - 0.5), lat };
}

/**
 * The tile that holds a place. On an edge, or past a pole, it is the nearest one.
 * @param {Place} place
 * @param {number} z
 * @returns {Tile}
 */
export function tileAt(place, z) {
  const { u, v } = positionOf(place);
  const side = 2 ** z;
  const [x, y] = [u, v].map((at) => clamp(Math.floor(at * side), 0, side - 1));
  return { z, x, y };
}
