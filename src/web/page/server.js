// Requests to the server. Every URL is relative to the page, so it works under any path prefix.

/** @typedef {Record<string, string>} Query */
/** @typedef {{z: number, x: number, y: number}} Tile */

/** A request that failed, with the parameter at fault if the server named one. */
export class Problem extends Error {
  /**
   * @param {string} detail
   * @param {string} [parameter]
   */
  constructor(detail, parameter) {
    super(detail);
    this.parameter = parameter;
  }

  /**
   * @param {number} status
   * @param {Blob} body
   */
  static async of(status, body) {
    try {
      const { detail, parameter } = JSON.parse(await body.text());
      return new Problem(detail, parameter);
    } catch {
      return new Problem(
        status ? `The server answered with status ${status}.` : "The server can't be reached.",
      );
    }
  }
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export function urlOf(path, query = {}) {
  const search = new URLSearchParams(query).toString().replaceAll("%2C", ",");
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

/**
 * @param {string} path
 * @param {Record<string, string | number>} query
 * @throws {Problem}
 */
export async function get(path, query) {
  const url = urlOf(path, /** @type {Query} */ (query));
  const response = await fetch(url).catch(() => Response.error());
  if (!response.ok) {
    throw await Problem.of(response.status, await response.blob());
  }
  return response;
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 */
export async function getJson(path, query = {}) {
  return (await get(path, query)).json();
}

/**
 * @typedef {object} Tileset
 * @property {Query} query as the server writes it, with a world's revision
 * @property {Query} values every parameter's, defaults included
 * @property {number} maxzoom
 */

/**
 * Has the server check a query.
 * @param {Query} query
 * @returns {Promise<Tileset>}
 */
export async function getTileset(query) {
  const { tiles, parameters, maxzoom } = await getJson("tile.json", query);
  const values = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  return {
    query: Object.fromEntries(new URL(tiles[0]).searchParams),
    values: Object.fromEntries(values),
    maxzoom,
  };
}
