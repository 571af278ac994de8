// Asks the server for all that the map needs to show a request.

import { DEFAULT_LAYER } from "./address.js";
import { worldNamed } from "./catalog.js";
import { pick } from "./query.js";
import { Refusal, getJson } from "./server.js";
import { accept } from "./state.js";

/** @import { World } from "./catalog.js" */
/** @import { Query } from "./query.js" */
/** @import { Request, State } from "./state.js" */

/**
 * @typedef {object} Tileset
 * @property {Query} query just what affects its tiles, with a world's revision
 * @property {Query} values every parameter's, defaults included
 * @property {number} maxzoom
 */

/**
 * @typedef {object} Scene
 * @property {Request} request
 * @property {Query} query the request's, without what the server refused
 * @property {Map<string, string>} refusals the reason for each of those
 * @property {World} world
 * @property {Tileset} picture
 * @property {Tileset | undefined} heights terrarium tiles, for 3D
 * @property {boolean} globe
 * @property {boolean} wraps
 */

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Tileset>}
 */
async function getTileset(query, signal) {
  const { tiles, parameters, maxzoom } = await getJson("tile.json", query, signal);
  const values = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  return {
    query: Object.fromEntries(new URL(tiles[0]).searchParams),
    values: Object.fromEntries(values),
    maxzoom,
  };
}

/**
 * @param {Request} request
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Omit<Scene, "refusals">>}
 */
async function describe(request, query, signal) {
  const picture = await getTileset(query, signal);
  const terrarium = { ...query, layer: "terrarium", precision: "" };
  const { world, layer, surface, repeat } = picture.values;
  return {
    request,
    query: { ...query, layer },
    world: worldNamed(request.catalog, world),
    picture,
    heights: request.solid ? await getTileset(terrarium, signal) : undefined,
    globe: surface === "sphere",
    wraps: surface === "sphere" || ["x", "xy"].includes(repeat),
  };
}

/**
 * The server names one bad value at a time. Each gives way to the last good one, or failing that to
 * the default, until the rest is accepted.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function loadScene({ query, solid, step, catalog, scene }, signal) {
  const request = { query, solid, step, catalog };
  const lastGood = new Map(Object.entries(scene?.query ?? { layer: DEFAULT_LAYER }));
  /** @type {Scene["refusals"]} */
  const refusals = new Map();
  for (;;) {
    try {
      return accept({ ...(await describe(request, query, signal)), refusals });
    } catch (error) {
      if (!(error instanceof Refusal && error.parameter && Object.hasOwn(query, error.parameter))) {
        throw error;
      }
      const { parameter, message } = error;
      const good = lastGood.get(parameter);
      lastGood.delete(parameter);
      refusals.set(parameter, refusals.get(parameter) ?? message);
      query = good ? { ...query, [parameter]: good } : pick(query, (name) => name !== parameter);
    }
  }
}
