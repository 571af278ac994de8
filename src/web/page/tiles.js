// Fetches MapLibre's tiles for it. Left to itself, it makes a hole of a tile that fails, never asks
// again, and lets a late reply replace a newer one.

import { addProtocol } from "./maplibre-gl.mjs";
import { download } from "./server.js";

const PROTOCOL = "noisetile";

/** @type {Map<string, {template: string, outdated: AbortController}>} by source */
const routes = new Map();

/**
 * Sends a source's requests to `template`, those under way included.
 * @param {string} source
 * @param {string} template
 * @returns {string[]} the source's `tiles`
 */
export function routeTiles(source, template) {
  routes.get(source)?.outdated.abort();
  routes.set(source, { template, outdated: new AbortController() });
  return [`${PROTOCOL}://${source}/{z}/{x}/{y}`];
}

/** @param {string} source */
export function templateOf(source) {
  return routes.get(source)?.template;
}

addProtocol(PROTOCOL, async ({ url }, unwanted) => {
  const [source, ...tile] = url.split("/").slice(2);
  for (let route; (route = routes.get(source));) {
    const target = route.template.replace("{z}/{x}/{y}", tile.join("/"));
    try {
      const body = await download(
        target,
        AbortSignal.any([unwanted.signal, route.outdated.signal]),
      );
      return { data: await body.arrayBuffer() };
    } catch (error) {
      if (!route.outdated.signal.aborted) {
        throw error;
      }
    }
  }
  throw new Error(`The map has no source ${source}`);
});
