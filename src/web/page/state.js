// The page's one state, and the changes that can happen to it. Nothing here touches the browser.

import { openingView } from "./camera.js";
import { belongsToWorld, hasControl, isMoving, worldNamed } from "./catalog.js";
import { DEFAULT_LAYER, NODE_LAYER, WORLD_LAYERS, pick, withAlternatives, withoutNodes } from "./query.js";

/** @import { Address } from "./address.js" */
/** @import { View } from "./camera.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Offer } from "./cutout.js" */
/** @import { Entry } from "./gazetteer.js" */
/** @import { Tool } from "./kinds.js" */
/** @import { Query } from "./query.js" */
/** @import { Pin, Reading } from "./reading.js" */
/** @import { Name } from "./renaming.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Refusal } from "./server.js" */
/** @import { Change } from "./store.js" */
/** @import { Suggestions } from "./suggestions.js" */
/** @import { Measurements } from "./measurements.js" */

/**
 * What the user asks for.
 * @typedef {object} Request
 * @property {Query} query as typed, with any values that the server refuses
 * @property {boolean} solid whether 3D is on
 * @property {boolean} labels whether a picture has the atlas's names over it
 * @property {number} [place] the id of the chosen one
 * @property {symbol | string} step what Back undoes; the changes of one gesture share a step
 * @property {Catalog} catalog
 */

/**
 * What else the user has done.
 * @typedef {object} Session
 * @property {View} [view] where the camera last came to rest
 * @property {Destination} [destination] where it has yet to go
 * @property {Map<string, Address>} visited how each world was left
 * @property {string} [shelvedLayer] one that plain noise lacks, for the next world
 * @property {Pin} [pin] where to take a reading
 * @property {string} [search] the text in the search box, while that is open
 * @property {number} [highlighted] which of its suggestions the arrow keys have reached
 * @property {number} [poster] the longer side of one to save
 * @property {Name} [renaming] the one that the editor asks for a change to
 * @property {Tool} [tool] what the editor draws next
 * @property {string} [selected] the id of the shape that it works on
 * @property {boolean} [founding] whether it asks for a new world's name, though one is open
 * @property {boolean} playing
 * @property {boolean} sharing
 */

/**
 * What has come of it. Each answer names what it answers, since it may lag behind.
 * @typedef {object} Answers
 * @property {Scene} [scene] the last that the server accepted
 * @property {Scene} [drawn] the last whose tiles all arrived
 * @property {Measurements} [measurements]
 * @property {Reading} [reading]
 * @property {Offer} [offer] the view as a file
 * @property {Suggestions} [suggestions]
 * @property {string} [posterRemark] how the last poster came out
 * @property {Refusal} [failure] why the request can't be shown at all
 * @property {string} [outage] why requests are being tried again
 * @property {string} [message] a remark on this step
 */

/** @typedef {Request & Session & Answers} State */

/**
 * @typedef {object} Destination
 * @property {"jump" | "fly" | "tilt"} motion a tilt changes the pitch alone, to suit `solid`
 * @property {View} [view] by default that of the chosen place, or else the world's opening view
 */

/**
 * @param {Catalog} catalog
 * @param {Address} address
 * @returns {State}
 */
export function initialState(catalog, address) {
  const empty = { query: {}, solid: false, labels: false, step: "", playing: false, sharing: false };
  const state = { ...empty, catalog, visited: new Map() };
  return { ...state, ...open(address)(state) };
}

/**
 * Whether the scene answers what the user now asks for.
 * @param {State} state
 * @returns {state is State & {scene: Scene}}
 */
export function isCurrent(state) {
  const answered = state.scene?.request;
  return answered !== undefined && inputsOf(answered).every((x, i) => x === inputsOf(state)[i]);
}

/**
 * All that a scene depends on.
 * @param {Request} request
 */
export function inputsOf({ query, solid, labels, place, step, catalog }) {
  return [query, solid, labels, place, step, catalog];
}

/**
 * Whether the scene refused what a parameter is now set to.
 * @param {State} state
 * @param {string} name
 */
export function isRefused({ query, scene }, name) {
  return Boolean(scene?.refusals.has(name) && query[name] === scene.request.query[name]);
}

/**
 * Whether the camera is at rest, and the server has answered for all that is in view.
 * @param {State} state
 * @returns {state is State & {scene: Scene, view: View, measurements: Measurements}}
 */
export function isSettled(state) {
  const { scene, view, measurements, destination } = state;
  return isCurrent(state) && !destination && measurements?.scene === scene && measurements?.view === view;
}

/**
 * The address of what is on screen. There is none on the way to another.
 * @param {State} state
 * @returns {Address | undefined}
 */
export function addressOf(state) {
  return isCurrent(state) && !state.destination ? addressOfView(state.scene, state.view) : undefined;
}

/**
 * @param {Scene} scene
 * @param {View | undefined} view
 * @returns {Address}
 */
export function addressOfView({ query, request: { solid, labels }, chosen }, view) {
  return { query, view, solid, labels, place: chosen[0]?.id };
}

/**
 * Where the camera is, or will be once it has arrived.
 * @param {State} state
 */
export function viewAhead({ catalog, query, view, destination }) {
  const ahead = destination && destination.motion !== "tilt" ? destination.view : view;
  return ahead ?? worldNamed(catalog, query.world).view;
}

/** @param {Request["step"]} step */
export function beginStep(step = Symbol()) {
  return { step, message: undefined, failure: undefined };
}

/**
 * The measurements go: a whole globe's exaggeration would tower over a camera on its way down.
 * @param {Destination} destination
 * @param {boolean} solid
 * @returns {Partial<State>}
 */
export function travel(destination, solid) {
  return { ...beginStep(), destination, solid, measurements: undefined };
}

/**
 * @param {Address} address
 * @returns {Change}
 */
export function open({ query, view, solid, labels = false, place }) {
  return (state) => {
    const opensSolid = openingView(worldNamed(state.catalog, query.world)).pitch > 0;
    const left = {
      query: isCurrent(state) ? state.scene.query : state.query,
      view: state.destination?.motion === "jump" ? state.destination.view : state.view,
      solid: state.solid,
    };
    return {
      ...travel({ view, motion: "jump" }, view ? solid : opensSolid && place === undefined),
      query,
      labels,
      place,
      visited: new Map(state.visited).set(state.query.world ?? "", left),
      shelvedLayer: undefined,
      pin: undefined,
      tool: undefined,
      selected: undefined,
      renaming: undefined,
      founding: false,
      playing: false,
    };
  };
}

/** @type {Change} */
export function goHome(state) {
  const { pitch } = openingView(worldNamed(state.catalog, state.query.world));
  return { ...travel({ motion: "jump" }, pitch > 0), place: undefined };
}

/**
 * Chooses a place, and flies there. A peak is seen in 3D.
 * @param {Entry} entry
 * @returns {Partial<State>}
 */
export function visit({ id, properties }) {
  return { ...travel({ motion: "fly" }, properties.kind === "peak"), place: id, pin: undefined };
}

/**
 * A world comes back as it was left. The seed, layer and labels carry over from the last one, but nodes are
 * left behind.
 * @param {string} world
 * @returns {Change}
 */
export function pickWorld(world) {
  return (state) => {
    const left = state.visited.get(world) ?? { query: {}, solid: false };
    const isOwn = (/** @type {string} */ name) => belongsToWorld(state.catalog, name);
    const own = pick(left.query, isOwn);
    const shared = pick(withoutNodes(state.query), (name) => !isOwn(name));
    const wanted = state.shelvedLayer ?? shared.layer;
    const shelvedLayer = !world && WORLD_LAYERS.includes(wanted) ? wanted : undefined;
    const query = { ...(world && { world }), ...own, ...shared, layer: shelvedLayer ? DEFAULT_LAYER : wanted };
    return { ...open({ ...left, query, labels: state.labels })(state), shelvedLayer };
  };
}

/**
 * Other ground has other places, so the chosen one is let go.
 * @param {Query} changes an empty value restores the default
 * @param {Request["step"]} [gesture] the step that it is a part of, if not one of its own
 * @returns {Change}
 */
export function edit(changes, gesture) {
  const replaced = Object.keys(changes).flatMap((name) => (changes[name] ? withAlternatives(name) : name));
  return ({ query }) => ({
    ...beginStep(gesture),
    place: undefined,
    query: pick({ ...query, ...changes }, (name) => Boolean(changes[name]) || !replaced.includes(name)),
  });
}

/**
 * @param {string} layer
 * @returns {Change}
 */
export function pickLayer(layer) {
  return ({ query }) => ({ ...beginStep(), query: { ...withoutNodes(query), layer }, shelvedLayer: undefined });
}

/**
 * The scene will bring a range that suits it.
 * @param {string} name
 */
export function pickNode(name) {
  return edit({ layer: NODE_LAYER, channels: name, range: "" });
}

/** @type {Change} */
export function toggleSolid({ solid, destination }) {
  const isLeaving = destination?.motion === "jump";
  return {
    ...beginStep(),
    solid: !solid,
    destination: isLeaving ? destination : { motion: "tilt" },
  };
}

/** @type {Change} */
export function toggleLabels({ labels }) {
  return { ...beginStep(), labels: !labels };
}

/** @type {Change} */
export function togglePlaying({ playing }) {
  return playing ? { playing: false } : { ...beginStep(), playing: true };
}

/**
 * A refused value stays in its control, to be mended. One that has no control is dropped.
 * @param {Scene} scene
 * @param {State} state
 * @returns {Partial<State>}
 */
function dropUnmendable({ refusals, picture }, { catalog, query }) {
  const lost = [...refusals.keys()].filter((name) => !hasControl(catalog, name, picture.values));
  if (lost.length === 0) {
    return {};
  }
  const kept = lost.includes("channels") ? withoutNodes(query) : query;
  return {
    query: pick(kept, (name) => !lost.includes(name)),
    message: `Left out: ${lost.map((name) => refusals.get(name)).join(". ")}`,
  };
}

/**
 * A range that was chosen for the user becomes theirs, and so holds still from then on.
 * @param {Scene} scene
 * @returns {Change}
 */
export function accept(scene) {
  return (state) => {
    const { range } = scene.query;
    const isChosen = range && !state.query.range && state.query === scene.request.query;
    const query = isChosen ? { ...state.query, range } : state.query;
    const canPlay = !scene.refusals.has("time") && isMoving(state.catalog, scene.picture.values);
    return {
      scene,
      query,
      failure: undefined,
      playing: state.playing && canPlay,
      ...dropUnmendable(scene, { ...state, query }),
    };
  };
}
