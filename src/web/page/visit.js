// Which peak is near, and where to see a place from.

import { metresPerPixel } from "./camera.js";
import { frameOfScene, getEntries } from "./gazetteer.js";
import { RADIANS_PER_DEGREE, clamp, placeAt, positionOf } from "./mercator.js";

/** @import { Size, View } from "./camera.js" */
/** @import { Entry } from "./gazetteer.js" */
/** @import { Scene } from "./scene.js" */

const PEAK_PITCH = 75;

/** A small world shows true slopes even when all of it is in view, which is too far for a peak. */
const LEAST_PEAK_ZOOM = 2;

/** The share of the window that a place fills. */
const FILL = 0.65;

/** Of the map's width. Shapes are too coarse to frame anything smaller. */
const LEAST_EXTENT = 1 / 256;

/**
 * The highest peak in about the view, or else in the least of some wider squares that has one.
 * @param {Scene} scene
 * @param {View} view
 * @returns {Promise<Entry | undefined>}
 */
export async function findPeak(scene, view) {
  const { u, v } = positionOf(view);
  for (let reach = 2 ** -view.zoom; ; reach *= 4) {
    const corners = [-reach, reach].map((by) => placeAt({ u: clamp(u + by, 0, 1), v: clamp(v - by, 0, 1) }));
    const bbox = corners.map(({ lon, lat }) => [lon, lat]).join();
    const [peak] = await getEntries(scene, { kind: "peak", bbox, limit: 1 });
    if (peak || reach >= 1) {
      return peak;
    }
  }
}

/**
 * @param {Entry} peak
 * @param {Scene} scene
 * @returns {View}
 */
function viewOfPeak({ geometry }, { world }) {
  const [lon, lat] = geometry.coordinates;
  const zoom = Math.max(Math.round(world.true_slope_zoom) - 1, LEAST_PEAK_ZOOM);
  return { lon, lat, zoom, pitch: PEAK_PITCH, bearing: 0 };
}

/**
 * From above, with all of it in the window. On a globe, that takes no more than the globe's diameter.
 * @param {Entry} entry
 * @param {Scene} scene
 * @param {Size} size
 * @returns {View}
 */
function viewOfWhole({ bbox: [x0, y0, x1, y1] }, scene, size) {
  const width = Number(scene.picture.values.width);
  const [lon, lat] = frameOfScene(scene).toMap([(x0 + x1) / 2, (y0 + y1) / 2]);
  const toMetres = (/** @type {number} */ degrees) => Math.min(degrees / 360, FILL / Math.PI) * width;
  const [across, down] = scene.globe
    ? [(x1 - x0) * Math.cos(lat * RADIANS_PER_DEGREE), y1 - y0].map(toMetres)
    : [x1 - x0, y1 - y0];
  const pitch = Math.max(across / size.width, Math.max(down, LEAST_EXTENT * width) / size.height) / FILL;
  const view = { lon, lat, zoom: 0, pitch: 0, bearing: 0 };
  return { ...view, zoom: Math.log2(metresPerPixel(scene, view) / pitch) };
}

/**
 * A river is seen with its basin.
 * @param {Scene} scene
 * @param {Size} size
 */
export function viewOfChosen(scene, size) {
  const entry = scene.chosen.at(-1);
  return entry && (entry.properties.kind === "peak" ? viewOfPeak(entry, scene) : viewOfWhole(entry, scene, size));
}
