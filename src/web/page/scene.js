// Asks the server for all that the map needs to show a query.

import { tileAt } from "./mercator.js";
import { getJson, getTileset } from "./server.js";

/** @import { View } from "./catalog.js" */
/** @import { Query, Tileset } from "./server.js" */

/**
 * @typedef {object} Scene
 * @property {Tileset} picture
 * @property {Tileset | undefined} heights terrarium tiles, for 3D
 * @property {number} exaggeration of the heights, so that they are as steep as their shading
 * @property {boolean} globe
 * @property {boolean} wraps
 */

/**
 * @param {Tileset} picture
 * @param {Query} query
 * @param {View} view
 */
async function getExaggeration({ values, maxzoom }, query, { lon, lat, zoom }) {
  // A small tile, with the pixel pitch of the map's: 512 = 16 * 2^5.
  const z = Math.min(Math.max(Math.round(zoom), 0) + 5, maxzoom);
  const meta = await getJson("meta", { ...query, ...tileAt({ lng: lon, lat }, z), size: 16 });
  // MapLibre takes the ground to shrink towards the poles, and the plane's doesn't.
  return meta.vertical_scale * (values.surface === "plane" ? Math.cos((lat * Math.PI) / 180) : 1);
}

/**
 * @param {Query} query
 * @param {View} view
 * @param {boolean} solid
 * @returns {Promise<Scene>}
 */
export async function describeScene(query, view, solid) {
  const picture = await getTileset(query);
  const [heights, exaggeration] = await Promise.all([
    solid ? getTileset({ ...query, layer: "terrarium", precision: "" }) : undefined,
    solid ? getExaggeration(picture, query, view) : 1,
  ]);
  const { surface, repeat } = picture.values;
  const globe = surface === "sphere";
  return { picture, heights, exaggeration, globe, wraps: globe || ["x", "xy"].includes(repeat) };
}
