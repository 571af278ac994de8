// The page's address holds the whole view: ?<the tiles' query>#zoom/lat/lon/bearing/pitch[/3d]

import { urlOf } from "./server.js";

/** @import { Parameter, View } from "./catalog.js" */
/** @import { Query } from "./server.js" */

/** These choose a tile and its file, which is the map's business. */
export const MAP_CHOOSES = ["z", "x", "y", "size", "edge", "format", "depth"];

/**
 * The address's query, with each parameter under its own name. Unknown names stay, for the server
 * to pass through or refuse. An address that names no terrain opens on Earth.
 * @param {Parameter[]} parameters
 * @returns {Query}
 */
export function readQuery(parameters) {
  /** @type {Query} */
  const known = {};
  /** @type {Query} */
  const others = {};
  for (const [key, value] of new URLSearchParams(location.search)) {
    const typed = key.trim().toLowerCase();
    const parameter = parameters.find(({ name, alias }) => typed === name || typed === alias);
    if (!parameter) {
      others[key] = value;
    } else if (!MAP_CHOOSES.includes(parameter.name)) {
      known[parameter.name] = value.trim().toLowerCase();
    }
  }
  const terrain = Object.keys(known).length > 0 ? known : { world: "earth" };
  return { ...terrain, layer: known.layer || "relief", ...others };
}

/** @returns {{view: View, solid: boolean} | undefined} */
export function readCamera() {
  const parts = location.hash.slice(1).split("/");
  const solid = parts.at(-1) === "3d";
  const [zoom, lat, lon, bearing = 0, pitch = 0] = (solid ? parts.slice(0, -1) : parts).map(Number);
  if (![zoom, lat, lon, bearing, pitch].every(Number.isFinite) || Math.abs(lat) > 90) {
    return undefined;
  }
  return { view: { zoom, lat, lon, bearing, pitch }, solid };
}

/**
 * @param {Query} query
 * @param {View} view
 * @param {boolean} solid
 */
export function addressOf(query, { zoom, lat, lon, bearing, pitch }, solid) {
  // A degree spans 512 * 2^zoom / 360 pixels; these digits place the centre within a tenth of one.
  const digits = Math.max(2, Math.ceil(zoom * Math.log10(2) + 2));
  const numbers = [zoom.toFixed(3), lat.toFixed(digits), lon.toFixed(digits)]
    .concat(bearing.toFixed(1), pitch.toFixed(1))
    .map(Number);
  return `${urlOf("", query)}#${numbers.join("/")}${solid ? "/3d" : ""}`;
}
