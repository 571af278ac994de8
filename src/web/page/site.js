// Starts the page of a static site, in which workers take the server's place. src/app/site.c writes its files.

import { find, saveFile, setText } from "./dom.js";
import { Pool } from "./pool.js";
import { pick, queryOf, tileTemplate, urlOf, VECTOR_LAYER } from "./query.js";
import { Refusal, backend, download, getJson } from "./server.js";
import { TILE_PIXELS } from "./style.js";

/** @import { World } from "./catalog.js" */
/** @import { Query } from "./query.js" */

const BASE = urlOf("").slice(0, -1);

/** The files that are always the host's. */
const HOSTED = /^\/(site\.json|world\/)/;

/** @param {Query} query */
const keyOf = (query) => JSON.stringify(Object.entries(query).sort());

/**
 * An address opens as the site's author chose, unless it names the world, and none has another world.
 * Other sites add names of their own to links, to track them.
 * @param {Query} opening
 * @param {{name: string}[]} parameters
 */
function completeAddress(opening, parameters) {
  const known = pick(queryOf(location.href), (given) => parameters.some(({ name }) => name === given));
  const given = known.world ? known : { ...opening, ...known };
  history.replaceState(null, "", urlOf("", { ...given, world: opening.world }) + location.hash);
}

/**
 * @param {World} world
 * @param {string[]} names of its files
 */
async function startPool({ name, rev }, names) {
  const read = async (/** @type {number} */ i) => (await download(urlOf(`world/${i}.bin`, { rev }))).arrayBuffer();
  const files = await Promise.all(names.map(async (name, i) => [name, await read(i)]));
  return new Pool({ files: Object.fromEntries(files), world: name });
}

async function openSite() {
  const { parameters, tileset, catalog, files, last_ready_zoom: maxzoom } = await getJson("site.json");
  const query = queryOf(tileset.tiles[0]);
  const { layer } = tileset.parameters;
  const opening = { ...pick(query, (name) => name !== "_rev"), layer };
  /** @type {World} */
  const world = catalog.worlds.find((/** @type {World} */ { name }) => name === query.world);
  const readyMade = { template: tileTemplate(layer === VECTOR_LAYER ? query : { ...query, size: String(TILE_PIXELS) }), maxzoom };
  completeAddress(opening, parameters);
  find("#panel h1", HTMLElement).lastChild?.replaceWith(world.title || world.name);
  return {
    readyMade,
    pool: startPool(world, files),
    documents: new Map([
      [`/openapi.json${keyOf({})}`, { paths: { "/tile": { get: { parameters } } } }],
      [`/worlds${keyOf({})}`, { worlds: [world], readyMade }],
      [`/tile.json${keyOf(opening)}`, tileset],
    ]),
  };
}

/** @type {ReturnType<typeof openSite> | undefined} */
let opened;

backend.answer = async (url, signal) => {
  const target = url.slice(BASE.length);
  if (HOSTED.test(target)) {
    return undefined;
  }
  const { readyMade, pool, documents } = await (opened ??= openSite());
  const [tile, z, x, y] = target.match(/(?<=^\/tiles\/)(\d+)\/(\d+)\/(\d+)/) ?? [];
  if (tile && url === readyMade.template.replace("{z}/{x}/{y}", tile) && +z <= readyMade.maxzoom && Math.max(+x, +y) < 2 ** +z) {
    return undefined;
  }
  const document = documents.get(target.split("?")[0] + keyOf(queryOf(url)));
  if (document) {
    return new Blob([JSON.stringify(document)]);
  }
  const { body, type } = await (await pool).answer(target, BASE, signal).catch((error) => {
    throw error.name === "NoisetileError" ? new Refusal(error.message, error.parameter || undefined) : error;
  });
  return new Blob([body], { type });
};

/** @type {WeakMap<HTMLImageElement, AbortController>} */
const loading = new WeakMap();

backend.showImage = (image, url) => {
  const latest = new AbortController();
  loading.get(image)?.abort();
  loading.set(image, latest);
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  // A preview that fails stays blank. Its download says why.
  download(url, latest.signal).then((blob) => (image.src = URL.createObjectURL(blob)), () => {});
};

/** The host has none of the files that the page links to. */
find("#share", HTMLElement).addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (link?.href) {
    event.preventDefault();
    const [status, name] = [find("#share-status", HTMLElement), link.download];
    setText(status, "Rendering…");
    setText(status, await download(link.href).then((blob) => (saveFile(blob, name), ""), ({ message }) => message));
  }
});

document.documentElement.classList.add("site");
await import("./main.js");
