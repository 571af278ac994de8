// What is on screen, as URLs and code for other programs. The URLs are percent-encoded, so they
// hold no quote that could end a string.

import { formatAddress } from "./address.js";
import { MAX_PITCH, roundView } from "./camera.js";
import { parameterNamed } from "./catalog.js";
import { tileAt } from "./mercator.js";
import { asImage, endingOf, pick, tileTemplate, tileUrl, urlOf } from "./query.js";
import { detailLevel, styleOf } from "./style.js";
import { mercatorExaggeration } from "./measurements.js";

/** @import { TransformConstrainFunction } from "./maplibre-gl.mjs" */
/** @import { Tile } from "./mercator.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Measurements } from "./measurements.js" */

/** @typedef {{title: string, hint: string, text: string}} Snippet */

/** File systems take names of 255 bytes. */
const LONGEST_STEM = 200;

/**
 * Left to itself, MapLibre zooms in until a plane fills the window.
 * @type {TransformConstrainFunction}
 */
const UNCONSTRAINED = (center, zoom) => ({ center, zoom });

/**
 * As in earth-seed7-relief-4-8-7.png. Pass-through arguments, which may be keys, stay out of it.
 * @param {Scene} scene
 * @param {Tile} tile
 */
function fileName({ request, picture: { query, values } }, { z, x, y }) {
  const settings = Object.entries(query)
    .filter(([name]) => parameterNamed(request.catalog, name) && !["world", "layer", "format"].includes(name))
    .map(([name, value]) => (/^[a-z]/.test(value) ? `${name}_${value}` : name + value));
  const stem = [values.world ?? "noise", ...settings].join("-").replace(/[^\w.-]/g, "_");
  return `${stem.slice(0, LONGEST_STEM)}-${values.layer}-${z}-${x}-${y}.${endingOf(values)}`;
}

/**
 * The tile at the centre of the view.
 * @param {Measurements} measurements
 */
export function centreTile({ scene, view }) {
  const tile = tileAt(view, Math.min(detailLevel(view), scene.picture.maxzoom));
  const preview = tileUrl(tile, asImage(scene.query));
  return { tile, url: tileUrl(tile, scene.picture.query), name: fileName(scene, tile), preview };
}

/**
 * An object as JavaScript, with a line for each property down to `depth`.
 * @param {unknown} value
 * @param {number} depth
 * @returns {string}
 */
function literal(value, depth) {
  if (value instanceof Function) {
    return String(value);
  }
  if (depth === 0 || !(value instanceof Object) || Array.isArray(value)) {
    return JSON.stringify(value);
  }
  const lines = Object.entries(value).map(([key, item]) => `${key}: ${literal(item, depth - 1)},`);
  return `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;
}

/** @param {Scene} scene */
function atlasUrl({ query }) {
  return urlOf("atlas.json", pick(query, (name) => name !== "layer"));
}

/**
 * It keeps to Mercator, where the user's own layers are.
 * @param {Measurements} measurements
 */
function maplibreScript(measurements) {
  const { scene, view } = measurements;
  const { lon, lat, ...camera } = roundView(view);
  const options = {
    container: "map",
    center: [lon, lat],
    ...camera,
    maxPitch: MAX_PITCH,
    renderWorldCopies: scene.wraps,
    ...(!scene.globe && { transformConstrain: UNCONSTRAINED }),
    style: scene.atlas ? atlasUrl(scene) : styleOf(scene, mercatorExaggeration(measurements)),
  };
  return `const map = new maplibregl.Map(${literal(options, 2)});`;
}

/**
 * Leaflet's zoom counts tiles of 256 pixels, and MapLibre's tiles of 512.
 * @param {Measurements} measurements
 */
function leafletScript({ scene: { picture }, view }) {
  const { lon, lat, zoom } = roundView(view);
  return `const map = L.map("map").setView([${lat}, ${lon}], ${Math.max(Math.round(zoom) + 1, 0)});
L.tileLayer("${tileTemplate(picture.query)}", { maxZoom: ${picture.maxzoom} }).addTo(map);`;
}

/**
 * @param {Measurements} measurements
 * @returns {Snippet[]}
 */
export function snippetsOf(measurements) {
  const { scene, view } = measurements;
  const { url, name } = centreTile(measurements);
  const link = formatAddress({ query: scene.query, view, solid: scene.request.solid });
  const style = scene.atlas
    ? { hint: "the atlas, for MapLibre", text: atlasUrl(scene) }
    : { hint: "for MapLibre, with 3D terrain", text: urlOf("style.json", scene.query) };
  const leaflet = { title: "Leaflet", hint: "this layer", text: leafletScript(measurements) };
  return [
    { title: "Link", hint: "this view", text: link },
    { title: "Tile URL", hint: "for any XYZ client", text: tileTemplate(scene.picture.query) },
    { title: "curl", hint: "this tile", text: `curl '${url}' -o ${name}` },
    { title: "Style URL", ...style },
    { title: "MapLibre", hint: "this picture and view", text: maplibreScript(measurements) },
    ...(scene.atlas ? [] : [leaflet]),
  ];
}
