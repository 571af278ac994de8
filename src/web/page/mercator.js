// Between longitude and latitude, and the unit square that the tiles divide.

import { MercatorCoordinate } from "./maplibre-gl.mjs";

/** @typedef {{lng: number, lat: number}} Place */

/**
 * The tile that holds a place. Past a pole it is the nearest one.
 * @param {Place} place
 * @param {number} z
 * @returns {import("./server.js").Tile}
 */
export function tileAt(place, z) {
  const { x, y } = MercatorCoordinate.fromLngLat(place);
  const side = 2 ** z;
  return {
    z,
    x: Math.floor((x - Math.floor(x)) * side),
    y: Math.min(Math.max(Math.floor(y * side), 0), side - 1),
  };
}

/**
 * @param {number} u
 * @param {number} v
 * @returns {Place}
 */
export function placeAt(u, v) {
  return new MercatorCoordinate(u, v).toLngLat();
}
