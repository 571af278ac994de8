// The server's styles and tiles, for MapLibre GL JS with no server.

import { Pool } from "./pool.js";

/** @import { Options } from "./pool.js" */

/**
 * For `maplibregl.addProtocol("noisetile", …)`. Then `noisetile://style.json?world=terra` is what
 * a server has at `/style.json?world=terra`, and so on. `close` ends its workers.
 * @param {Options} [options]
 */
export function createProtocol(options) {
  const pool = new Pool(options);
  /**
   * @param {{url: string, type?: string}} request
   * @param {AbortController} [unwanted]
   * @returns {Promise<{data: any}>}
   */
  const load = async ({ url, type }, unwanted) => {
    const path = url.indexOf("://") + ":/".length;
    const { body } = await pool.answer(url.slice(path), url.slice(0, path), unwanted?.signal);
    const reply = new Response(body);
    return { data: type === "json" ? await reply.json() : type === "string" ? await reply.text() : body };
  };
  return Object.assign(load, { close: () => pool.close() });
}
