// What the server offers: its parameters, from /openapi.json, and its worlds, from /worlds.

import { getJson } from "./server.js";

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string | undefined} alias
 * @property {string} help
 * @property {string} group
 * @property {boolean} common
 * @property {boolean} replacedByWorld
 * @property {Record<string, string[]>[]} idleWhen it has no effect if all of one entry's match
 * @property {string} fallback
 * @property {string[] | undefined} choices
 * @property {Bounds | undefined} bounds
 */

/** @typedef {{min: number, max: number, whole: boolean}} Bounds */
/** @typedef {{lon: number, lat: number, zoom: number, pitch: number, bearing: number}} View */

/**
 * @typedef {object} World
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {View} view
 * @property {number} true_slope_zoom where its mountains are best seen
 * @property {boolean} atmosphere
 */

/** @typedef {{parameters: Parameter[], worlds: World[]}} Catalog */

/** @type {World} */
export const PLAIN_NOISE = {
  name: "",
  title: "Plain noise",
  description: "One fractal, with every parameter in your hands.",
  view: { lon: 0, lat: 0, zoom: 1, pitch: 0, bearing: 0 },
  true_slope_zoom: 4,
  atmosphere: true,
};

/**
 * @param {any} entry an OpenAPI parameter object
 * @returns {Parameter}
 */
function toParameter(entry) {
  const { schema } = entry;
  const number = (schema.oneOf ?? [schema]).find((/** @type {object} */ form) => "maximum" in form);
  return {
    name: entry.name,
    alias: entry["x-alias"],
    help: entry.description,
    group: entry["x-group"],
    common: entry["x-common"],
    replacedByWorld: entry["x-group"] === "noise",
    idleWhen: entry["x-no-effect-when"],
    fallback: String(schema.default ?? ""),
    choices: schema.enum?.map(String),
    bounds: number && {
      min: number.minimum,
      max: number.maximum,
      whole: number.type === "integer",
    },
  };
}

/** @returns {Promise<Catalog>} */
export async function loadCatalog() {
  const [api, { worlds }] = await Promise.all([getJson("openapi.json"), getJson("worlds")]);
  /** @type {{$ref: string}[]} */
  const references = api.paths["/tile"].get.parameters;
  const names = references.map(({ $ref }) => $ref.slice($ref.lastIndexOf("/") + 1));
  return {
    parameters: names.map((name) => toParameter(api.components.parameters[name])),
    worlds: [...worlds, PLAIN_NOISE],
  };
}

/**
 * @param {Parameter} parameter
 * @param {import("./server.js").Query} values every parameter's, defaults included
 */
export function hasEffect(parameter, values) {
  if (parameter.replacedByWorld && values.world) {
    return false;
  }
  return !parameter.idleWhen.some((rule) =>
    Object.entries(rule).every(([name, matches]) => matches.includes(values[name])),
  );
}
