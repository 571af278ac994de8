// The files to download: the tile at the centre, the view, and its poster.

import { isSetting } from "./catalog.js";
import { tileAt } from "./mercator.js";
import { DEFAULT_LAYER, asImage, endingOf, tileUrl, urlOf } from "./query.js";
import { detailLevel } from "./style.js";

/** @import { Cutout } from "./cutout.js" */
/** @import { Measurements } from "./measurements.js" */
/** @import { Query } from "./query.js" */
/** @import { Scene } from "./scene.js" */

/** File systems take names of 255 bytes. */
const LONGEST_STEM = 160;

const PREVIEW_SIZE = 144;

/**
 * As in earth-seed7. Pass-through arguments, which may be keys, stay out of it.
 * @param {Scene} scene
 * @param {Query} query
 */
function fileStem({ request, picture }, query) {
  const settings = Object.entries(query)
    .filter(([name]) => !["world", "layer"].includes(name))
    .filter(([name]) => isSetting(request.catalog, name))
    .map(([name, value]) => (/^[a-z]/.test(value) ? `${name}_${value}` : name + value));
  const stem = [picture.values.world ?? "noise", ...settings].join("-").replace(/[^\w.-]/g, "_");
  return stem.slice(0, LONGEST_STEM);
}

/**
 * A page shows the image that it already has for a URL, so an edited world needs another.
 * @param {Scene} scene
 * @param {Query} query
 */
function withRevision({ world }, query) {
  return world.rev ? { ...query, _rev: world.rev } : query;
}

/**
 * The tile at the centre of the view.
 * @param {Measurements} measurements
 */
export function centreTile({ scene, view }) {
  const tile = tileAt(view, Math.min(detailLevel(view), scene.picture.maxzoom));
  const { query, values } = scene.picture;
  const parts = [fileStem(scene, query), values.layer, tile.z, tile.x, tile.y];
  const name = `${parts.join("-")}.${endingOf(values)}`;
  const preview = tileUrl(tile, withRevision(scene, asImage(scene.query)));
  return { tile, url: tileUrl(tile, query), name, preview };
}

/**
 * The view's files. A PNG holds no scale, so the heightmap's name does.
 * @param {Scene} scene
 * @param {Cutout} cutout
 */
export function filesOf(scene, { query, words, metres, range, level }) {
  const stem = `${fileStem(scene, words)}-${(words.center ?? "planet").replace(",", "_")}`;
  const fileOf = (/** @type {string} */ name, /** @type {Query} */ more) => {
    const pairs = Object.entries({ ...words, ...more }).map((pair) => pair.join("="));
    const command = `noisetile render ${pairs.join(" ")} -o ${name}`;
    return { name, url: urlOf("tile", { ...query, ...more }), command };
  };
  return {
    heightmap: fileOf(`${stem}-from${metres[0]}m-to${metres[1]}m.png`, { range }),
    geotiff: fileOf(`${stem}.tif`, { layer: "elevation", format: "tiff" }),
    level: level && fileOf(`${stem}.glb`, level),
    preview: urlOf("tile", { ...withRevision(scene, query), layer: DEFAULT_LAYER, size: PREVIEW_SIZE }),
  };
}

/**
 * @param {Scene} scene
 * @param {number} pixels
 */
export function posterName(scene, pixels) {
  return `${fileStem(scene, scene.picture.query)}-poster-${pixels}.png`;
}
