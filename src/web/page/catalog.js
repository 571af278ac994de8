// What the server offers: its parameters, from /openapi.json, and its worlds, from /worlds.

import { nodesOf } from "./query.js";
import { getJson } from "./server.js";

/** @import { View } from "./camera.js" */
/** @import { Query } from "./query.js" */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string | undefined} alias
 * @property {string} help
 * @property {string} group
 * @property {boolean} common
 * @property {boolean} chosenByMap it picks a tile or its file, which is the map's business
 * @property {boolean} replacedByWorld
 * @property {Record<string, string[]>[]} noEffectWhen it has no effect if all of one entry's match
 * @property {string} fallback
 * @property {string[] | undefined} choices
 * @property {Bounds | undefined} bounds
 */

/**
 * @typedef {object} Bounds
 * @property {number} min
 * @property {number} max
 * @property {boolean} whole
 * @property {string} [word] a value that is no number, such as "auto"
 */

/**
 * @typedef {object} World
 * @property {string} name
 * @property {string} rev
 * @property {string} title
 * @property {string} description
 * @property {boolean} built_in
 * @property {string} [file] in the editor's folder
 * @property {string} surface
 * @property {number} [width] in metres
 * @property {View} view
 * @property {number} true_slope_zoom where its mountains are best seen
 * @property {boolean} atmosphere
 * @property {string} output the name of the node that is the terrain
 * @property {Kind[]} cover
 * @property {Knob[]} knobs
 * @property {string[]} hints what its file probably meant
 * @property {[number, number]} [elevation] as its file has it
 * @property {Node[]} nodes
 */

/** @typedef {{name: string, colour: string, possible: boolean}} Kind of ground */

/** @typedef {{name: string, title: string, unit: string, value: number, range: [number, number]}} Knob */

/** @typedef {{name: string, kind: string, range: [number, number]}} Node */

/** @typedef {{world: string, file: string, line: number, detail: string}} Mistake */

/**
 * @typedef {object} Catalog
 * @property {Parameter[]} parameters
 * @property {World[]} worlds
 * @property {boolean} watching whether the server follows edits to their files
 * @property {boolean} editing whether the page may save them
 * @property {Mistake[]} mistakes the first in each of those that is bad
 * @property {{template: string, maxzoom: number}} [readyMade] the tiles that a static site's host has
 */

/** @type {World} */
const PLAIN_NOISE = {
  name: "",
  rev: "",
  title: "Plain noise",
  description: "One fractal, with every parameter in your hands.",
  built_in: false,
  surface: "plane",
  view: { lon: 0, lat: 0, zoom: 1, pitch: 0, bearing: 0 },
  true_slope_zoom: 4,
  atmosphere: true,
  output: "",
  cover: [],
  knobs: [],
  hints: [],
  nodes: [],
};

export const CLOCK = ["time", "loop"];

/** Each world has its own values of these, beside its noise. */
const KEPT_BY_WORLD = ["world", "knobs", "surface", "width", "elevation", "bump", "_rev", ...CLOCK];

/**
 * @param {any} entry an OpenAPI parameter object
 * @returns {Parameter}
 */
function toParameter(entry) {
  const { name, schema } = entry;
  /** @type {any[]} */
  const forms = schema.oneOf ?? [schema];
  const number = forms.find((form) => "maximum" in form);
  return {
    name,
    alias: entry["x-alias"],
    help: entry.description,
    group: entry["x-group"],
    common: entry["x-common"],
    chosenByMap:
      ["tile", "window"].includes(entry["x-group"]) || ["format", "depth"].includes(name),
    replacedByWorld: entry["x-group"] === "noise",
    noEffectWhen: entry["x-no-effect-when"],
    fallback: String(schema.default ?? ""),
    choices: schema.enum?.map(String),
    bounds: number && {
      min: number.minimum,
      max: number.maximum,
      whole: number.type === "integer",
      word: forms.find((form) => form.type === "string")?.enum?.[0],
    },
  };
}

/** @returns {Promise<Omit<Catalog, "parameters">>} */
export async function loadWorlds() {
  const { worlds, watching = false, editing = false, problems = [], readyMade } = await getJson("worlds");
  return { worlds: [...worlds, PLAIN_NOISE], watching, editing, mistakes: problems, readyMade };
}

/** @returns {Promise<Catalog>} */
export async function loadCatalog() {
  const [api, worlds] = await Promise.all([getJson("openapi.json"), loadWorlds()]);
  /** @type {{$ref?: string}[]} */
  const entries = api.paths["/tile"].get.parameters;
  const resolve = (/** @type {{$ref?: string}} */ entry) =>
    entry.$ref ? api.components.parameters[entry.$ref.replace(/.*\//, "")] : entry;
  return { parameters: entries.map(resolve).map(toParameter), ...worlds };
}

/**
 * @param {Catalog} catalog
 * @param {string | undefined} name
 */
export function worldNamed({ worlds }, name) {
  return worlds.find((world) => world.name === name) ?? PLAIN_NOISE;
}

/**
 * @param {Catalog} catalog
 * @param {string} name
 */
export function parameterNamed({ parameters }, name) {
  return parameters.find((parameter) => parameter.name === name);
}

/**
 * Whether a name is that of a parameter which the user sets, and not the map.
 * @param {Catalog} catalog
 * @param {string} name
 */
export function isSetting(catalog, name) {
  return parameterNamed(catalog, name)?.chosenByMap === false;
}

/**
 * Whether a parameter's value makes sense for one world alone.
 * @param {Catalog} catalog
 * @param {string} name
 */
export function belongsToWorld(catalog, name) {
  return parameterNamed(catalog, name)?.replacedByWorld || KEPT_BY_WORLD.includes(name);
}

/**
 * Whether time moves what is shown. Drained ground stands still, though the world's other nodes may not.
 * @param {Catalog} catalog
 * @param {Query} values
 */
export function isMoving(catalog, values) {
  const { output, nodes } = worldNamed(catalog, values.world);
  return nodesOf(values).length > 0 || !nodes.some(({ name, kind }) => name === output && kind === "drain");
}

/**
 * Whether the panel has a control for a parameter, which it does while that has an effect.
 * @param {Catalog} catalog
 * @param {string} name
 * @param {Query} values every parameter's, defaults included
 */
export function hasControl(catalog, name, values) {
  const parameter = parameterNamed(catalog, name);
  if (!parameter || parameter.chosenByMap || (parameter.replacedByWorld && values.world)) {
    return false;
  }
  return !parameter.noEffectWhen.some((rule) =>
    Object.entries(rule).every(([other, matches]) => matches.includes(values[other])),
  );
}
