// Asks the server for all that the map needs to show a request.

import { worldNamed } from "./catalog.js";
import { DEFAULT_LAYER, VECTOR_LAYER, nodesOf, pick, queryOf, tileTemplate, withoutNodes } from "./query.js";
import { measureExtent, rangeForNodes } from "./range.js";
import { Refusal, getJson } from "./server.js";
import { accept, viewAhead } from "./state.js";

/** @import { View } from "./camera.js" */
/** @import { World } from "./catalog.js" */
/** @import { Query } from "./query.js" */
/** @import { Request, State } from "./state.js" */
/** @import { Drawing } from "./style.js" */

/**
 * @typedef {object} Tileset
 * @property {Query} query just what affects its tiles, with a world's revision
 * @property {Query} values every parameter's, defaults included
 * @property {number} maxzoom
 */

/**
 * @typedef {object} Scene
 * @property {Request} request
 * @property {Query} query the request's, less what the server refused, with a range for nodes
 * @property {Map<string, string>} refusals the reason for each of those
 * @property {World} world
 * @property {Tileset} picture
 * @property {Drawing | undefined} atlas what draws the picture, if that is vector tiles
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
    query: queryOf(tiles[0]),
    values: Object.fromEntries(values),
    maxzoom,
  };
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Drawing>}
 */
async function getAtlas(query, signal) {
  const { sources, layers } = await getJson("atlas.json", query, signal);
  for (const source of Object.values(sources)) {
    source.tiles = [tileTemplate(queryOf(source.tiles[0]))];
  }
  return { sources, layers };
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
    atlas: layer === VECTOR_LAYER ? await getAtlas(picture.query, signal) : undefined,
    heights: request.solid ? await getTileset(terrarium, signal) : undefined,
    globe: surface === "sphere",
    wraps: surface === "sphere" || ["x", "xy"].includes(repeat),
  };
}

/**
 * The same, but nodes that have no range get one that suits the view.
 * @param {Request} request
 * @param {Query} query
 * @param {View} view
 * @param {AbortSignal} signal
 */
async function describeWithRange(request, query, view, signal) {
  const scene = await describe(request, query, signal);
  const names = nodesOf(scene.picture.values);
  if (names.length === 0 || query.range) {
    return scene;
  }
  const nodes = scene.world.nodes.filter(({ name }) => names.includes(name));
  const range = rangeForNodes(await measureExtent(query, view, signal), nodes);
  return describe(request, { ...query, range }, signal);
}

/**
 * What is left of a query without a parameter, if that is any different.
 * @param {Query} query
 * @param {string} parameter
 */
function without(query, parameter) {
  const rest =
    parameter === "channels" ? withoutNodes(query) : pick(query, (name) => name !== parameter);
  return JSON.stringify(rest) === JSON.stringify(query) ? undefined : rest;
}

/**
 * The server names one bad value at a time. Each gives way to the last good one, or failing that to
 * the default, until the rest is accepted.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function loadScene(state, signal) {
  const { solid, step, catalog, scene } = state;
  let { query } = state;
  const request = { query, solid, step, catalog };
  const lastGood = new Map(Object.entries(scene?.query ?? { layer: DEFAULT_LAYER }));
  /** @type {Scene["refusals"]} */
  const refusals = new Map();
  for (;;) {
    try {
      const described = await describeWithRange(request, query, viewAhead(state), signal);
      return accept({ ...described, refusals });
    } catch (error) {
      const { parameter = "", message = "" } = error instanceof Refusal ? error : {};
      const rest = parameter && without(query, parameter);
      // A world whose file has gone may be back in a moment, so all stays as it is.
      if (!rest || (parameter === "world" && query.world === scene?.world.name)) {
        throw error;
      }
      const good = query[parameter] && lastGood.get(parameter);
      lastGood.delete(parameter);
      refusals.set(parameter, refusals.get(parameter) ?? message);
      query = good ? { ...query, [parameter]: good } : rest;
    }
  }
}
