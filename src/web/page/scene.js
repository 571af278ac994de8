// Asks the server for all that the map needs to show a request.

import { worldNamed } from "./catalog.js";
import { getEntries } from "./gazetteer.js";
import {
  DEFAULT_LAYER,
  VECTOR_LAYER,
  groundOf,
  nodesOf,
  pick,
  queryOf,
  tileTemplate,
  withAlternatives,
  withoutNodes,
} from "./query.js";
import { measureExtent, rangeForNodes } from "./range.js";
import { Refusal, getJson } from "./server.js";
import { accept, viewAhead } from "./state.js";

/** @import { View } from "./camera.js" */
/** @import { World } from "./catalog.js" */
/** @import { Entry } from "./gazetteer.js" */
/** @import { Query } from "./query.js" */
/** @import { Request, State } from "./state.js" */
/** @import { Change } from "./store.js" */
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
 * @property {Query} query the request's, less the changes that were refused, with a range for nodes
 * @property {Map<string, string>} refusals the reason for each of those
 * @property {World} world
 * @property {Tileset} picture
 * @property {Drawing | undefined} atlas what draws the picture, if that is vector tiles
 * @property {Drawing | undefined} overlay a world's atlas, if labels or a chosen place need parts of it
 * @property {Entry[]} chosen the place's full shape, and then a river's basin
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
  // The server turns a wavelength into its frequency.
  const wavelength = parameters.frequency && Number((parameters.width / parameters.frequency).toPrecision(6));
  return {
    query: queryOf(tiles[0]),
    values: { ...Object.fromEntries(values), ...(wavelength && { wavelength: String(wavelength) }) },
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
 * A link's place may be gone, or its id no id at all. The rest of the link still holds.
 * @param {Pick<Scene, "query" | "picture">} scene
 * @param {number} id
 * @param {AbortSignal} signal
 */
function getChosen(scene, id, signal) {
  return getEntries(scene, { id }, signal).catch((error) => (error instanceof Refusal ? [] : Promise.reject(error)));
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
  const { labels, place: id } = request;
  const chosen = world && id !== undefined ? await getChosen({ query, picture }, id, signal) : [];
  return {
    request,
    query: { ...query, layer },
    world: worldNamed(request.catalog, world),
    picture,
    atlas: layer === VECTOR_LAYER ? await getAtlas(picture.query, signal) : undefined,
    overlay: world && (labels || chosen.length > 0) ? await getAtlas(groundOf(query), signal) : undefined,
    chosen,
    heights: request.solid ? await getTileset(terrarium, signal) : undefined,
    globe: surface === "sphere",
    wraps: surface === "sphere" || ["x", "xy"].includes(repeat),
  };
}

/**
 * @param {Scene} scene
 * @param {AbortSignal} signal
 * @returns {Promise<Scene>}
 */
export async function withLabels(scene, signal) {
  return { ...scene, ...(await describe({ ...scene.request, labels: true }, scene.query, signal)) };
}

/**
 * As `describe`, but nodes that have no range get one that suits the view.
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
 * A query with one parameter as it is in another.
 * @param {Query} query
 * @param {string} name
 * @param {Query} earlier
 * @returns {Query}
 */
function undo(query, name, earlier) {
  const isUndone = (/** @type {string} */ other) => withAlternatives(name).includes(other);
  return { ...pick(query, (other) => !isUndone(other)), ...pick(earlier, isUndone) };
}

/**
 * Of two values that don't go together, the server may name the one that was there first. This
 * finds the change without which it would not have.
 * @param {Refusal} refusal
 * @param {string[]} changed the parameters that may be at fault
 * @param {(name: string) => Promise<unknown>} attemptWithout asks again, less one change
 */
async function findCulprit({ parameter, message }, changed, attemptWithout) {
  for (const name of changed.filter((name) => name !== parameter)) {
    const isCured = await attemptWithout(name).then(
      () => true,
      (error) => error.message !== message,
    );
    if (isCured) {
      return name;
    }
  }
  return undefined;
}

/**
 * A bad value gives way to the last good one, or failing that to the default.
 * @param {Query} query
 * @param {string} name
 * @param {Query} lastGood
 * @returns {Query | undefined} nothing if it has no value to give up
 */
function giveWay(query, name, lastGood) {
  if (query[name] && withAlternatives(name).some((one) => lastGood[one])) {
    return undo(query, name, lastGood);
  }
  const rest = name === "channels" ? withoutNodes(query) : pick(query, (other) => other !== name);
  return JSON.stringify(rest) === JSON.stringify(query) ? undefined : rest;
}

/**
 * @param {State} state
 * @param {Refusal} refusal of the heights that 3D needs
 * @returns {Partial<State>}
 */
function refuseSolid({ destination }, { message }) {
  return {
    solid: false,
    destination: destination?.motion === "tilt" ? undefined : destination,
    message: `This can't be shown in 3D: ${message}`,
  };
}

/**
 * The server names one bad value at a time. Each change that brought one is taken back, until the
 * rest is accepted.
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Change | Partial<State>>}
 */
export async function loadScene(state, signal) {
  const { solid, labels, place, step, catalog, scene } = state;
  let { query } = state;
  const request = { query, solid, labels, place, step, catalog };
  const attempt = (/** @type {Query} */ query) => describeWithRange(request, query, viewAhead(state), signal);
  const lastGood = scene?.query ?? { layer: DEFAULT_LAYER };
  const isSameWorld = scene?.world.name === (query.world ?? "");
  /** @type {Scene["refusals"]} */
  const refusals = new Map();
  const isChanged = (/** @type {string} */ name) => query[name] !== lastGood[name] && !refusals.has(name);
  for (;;) {
    try {
      return accept({ ...(await attempt(query)), refusals });
    } catch (error) {
      // A world whose file has gone may be back in a moment, so all stays as it is.
      if (!(error instanceof Refusal) || !error.parameter || (error.parameter === "world" && isSameWorld)) {
        throw error;
      }
      const named = error.parameter;
      const mayBeInnocent = isSameWorld && !(query[named] && isChanged(named));
      const suspects = mayBeInnocent ? Object.keys({ ...query, ...lastGood }).filter(isChanged) : [];
      const culprit = await findCulprit(error, suspects, (name) => attempt(undo(query, name, lastGood)));
      if (mayBeInnocent && !culprit && solid && !scene.heights) {
        return refuseSolid(state, error);
      }
      const mended = culprit ? undo(query, culprit, lastGood) : giveWay(query, named, isChanged(named) ? lastGood : {});
      if (!mended) {
        throw error;
      }
      const name = culprit ?? named;
      refusals.set(name, refusals.get(name) ?? error.message);
      query = mended;
    }
  }
}
