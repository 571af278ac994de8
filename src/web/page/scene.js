// Asks the server for all that the map needs to show a query.

import { tileAt } from "./mercator.js";
import { getJson, getTileset } from "./server.js";

/** @import { View } from "./catalog.js" */
/** @import { Query, Tileset } from "./server.js" */

/**
 * @typedef {object} Scene
 * @property {Query} values every parameter's, defaults included
 * @property {Tileset} picture
 * @property {Tileset | undefined} heights terrarium tiles, for 3D
 * @property {number} exaggeration of the heights, so that they are as steep as their shading
 * @property {boolean} globe
 * @property {boolean} wraps
 */

/**
 * Describes a small tile at the centre, with the pixel pitch of the map's.
 * @param {Query} query
 * @param {View} view
 * @param {number} maxzoom
 */
function getMeta(query, { lon, lat, zoom }, maxzoom) {
  const z = Math.min(Math.max(Math.round(zoom), 0) + 5, maxzoom);
  return getJson("meta", { ...query, ...tileAt({ lng: lon, lat }, z), size: 16 });
}

/**
 * @param {Query} query
 * @param {View} view
 * @param {boolean} solid
 * @returns {Promise<Scene>}
 */
export async function describeScene(query, view, solid) {
  const [picture, heights] = await Promise.all([
    getTileset(query),
    solid ? getTileset({ ...query, layer: "terrarium", precision: "" }) : undefined,
  ]);
  const meta = await getMeta(query, view, picture.maxzoom);
  const values = Object.fromEntries(
    Object.entries(meta.parameters).map(([name, value]) => [name, String(value ?? "")]),
  );
  const globe = values.surface === "sphere";
  // MapLibre takes the ground to shrink towards the poles, and the plane's doesn't.
  const stretch = globe ? 1 : Math.cos((view.lat * Math.PI) / 180);
  return {
    values,
    picture,
    heights,
    exaggeration: meta.vertical_scale * stretch,
    globe,
    wraps: globe || ["x", "xy"].includes(values.repeat),
  };
}
