// Between longitude and latitude, and the unit square that the tiles divide.

import { MercatorCoordinate } from "./maplibre-gl.mjs";

/** @typedef {{lng: number, lat: number}} Place */
/** @typedef {{u: number, v: number}} Position */

/**
 * @param {Place} place
 * @returns {Position}
 */
export function positionOf(place) {
  const { x, y } = MercatorCoordinate.fromLngLat(place);
  return { u: x - Math.floor(x), v: y };
}

/**
 * @param {Position} position
 * @returns {Place}
 */
export function placeAt({ u, v }) {
  return new MercatorCoordinate(u, v).toLngLat();
}

/**
 * The tile that holds a place. Past a pole it is the nearest one.
 * @param {Place} place
 * @param {number} z
 * @returns {import("./server.js").Tile}
 */
export function tileAt(place, z) {
  const { u, v } = positionOf(place);
  const side = 2 ** z;
  return { z, x: Math.floor(u * side), y: Math.min(Math.max(Math.floor(v * side), 0), side - 1) };
}
