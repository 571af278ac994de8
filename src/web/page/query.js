// Queries, and the server's URLs. Each is relative to the page, so it works under any path prefix.

/** @import { Tile } from "./mercator.js" */

/** @typedef {Record<string, string>} Query */

/**
 * @param {Query} query
 * @param {(name: string) => boolean} isWanted
 * @returns {Query}
 */
export function pick(query, isWanted) {
  return Object.fromEntries(Object.entries(query).filter(([name]) => isWanted(name)));
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 */
export function urlOf(path, query = {}) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  const search = new URLSearchParams(pairs).toString().replaceAll("%2C", ",");
  return new URL(".", location.href).href + path + (search && `?${search}`);
}

/**
 * @param {Tile | Record<keyof Tile, string>} tile its numbers, or placeholders for them
 * @param {Query} query
 */
export function tileUrl({ z, x, y }, query) {
  return urlOf(`tiles/${z}/${x}/${y}.png`, query);
}

/** @param {Query} query */
export function tileTemplate(query) {
  return tileUrl({ z: "{z}", x: "{x}", y: "{y}" }, query);
}
