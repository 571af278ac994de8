// Asks the server about the ground in view: how much to raise it, and whether anything shows on it.

import { EQUATOR_METRES, RADIANS_PER_DEGREE, clamp, tileAt } from "./mercator.js";
import { formatNumber } from "./numbers.js";
import { NODE_LAYER, asImage } from "./query.js";
import { measureExtent, rangeAround } from "./range.js";
import { getJson } from "./server.js";
import { isCurrent } from "./state.js";
import { detailLevel } from "./style.js";

/** @import { View } from "./camera.js" */
/** @import { Notice } from "./notices.js" */
/** @import { Query } from "./query.js" */
/** @import { Extent } from "./range.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Measurements
 * @property {Scene} scene
 * @property {View} view
 * @property {number} elevation about that of the centre
 * @property {number} exaggeration of the heights, so that they are as steep as their shading
 * @property {Notice | undefined} blank why the picture shows next to nothing
 */

/** A tile this small has the pixel pitch of a 256 px one that is four levels further out. */
const SAMPLE = { size: 16, levels: 4 };

/** Slopes this many times gentler than the shading's look flat. */
const FAINT_SLOPES = 5;

/** Heights that span less than this share of black to white look like one grey. */
const FAINT_GREYS = 0.04;

/**
 * @param {any} meta of a tile with the map's pixel pitch
 * @returns {Notice | undefined}
 */
function explainFaintSlopes({ parameters: { elevation, bump, width }, vertical_scale }) {
  const shaded = (vertical_scale * Math.abs(elevation[1] - elevation[0])) / width;
  if (Math.abs(bump) * FAINT_SLOPES >= shaded) {
    return undefined;
  }
  return {
    text: "The slopes are too gentle to see from this far. Zoom in, or raise bump.",
    remedy: { label: "Raise bump", changes: { bump: String(Number(shaded.toPrecision(2))) } },
  };
}

/**
 * @param {Query} values every parameter's
 * @param {Extent} extent of what is in view
 * @returns {Notice | undefined}
 */
function explainFaintGreys(values, extent) {
  const [black, white] = values.range.split(",").map(Number);
  const greyOf = (/** @type {number} */ value) => clamp((value - black) / (white - black), 0, 1);
  if (Math.abs(greyOf(extent.max) - greyOf(extent.min)) >= FAINT_GREYS) {
    return undefined;
  }
  const subject = values.layer === NODE_LAYER ? "values" : "heights";
  const range = rangeAround(extent);
  if (!range) {
    return { text: `The ${subject} here are all ${formatNumber(extent.min, 6)}.` };
  }
  return {
    text: `The ${subject} here span too little of range to tell apart.`,
    remedy: { label: "Fit range", changes: { range } },
  };
}

/**
 * @param {Scene} scene
 * @param {View} view
 * @param {any} meta of a tile with the map's pixel pitch
 * @param {AbortSignal} signal
 * @returns {Promise<Notice | undefined>}
 */
async function explainBlank(scene, view, meta, signal) {
  const { values } = scene.picture;
  const { layer } = values;
  // A world may have no noise at all.
  if (meta.octaves_used === 0 && !values.world) {
    return { text: "The noise is finer than the pixels. Zoom in, or lower the frequency." };
  }
  if (layer === "normal" || layer === "gradient") {
    return explainFaintSlopes(meta);
  }
  if (layer === "height" || layer === NODE_LAYER) {
    return explainFaintGreys(values, await measureExtent(scene.query, view, signal));
  }
  return undefined;
}

/**
 * MapLibre's Mercator takes the ground to shrink towards the poles, and the plane's doesn't.
 * @param {Measurements} measurements
 */
export function mercatorExaggeration({ scene, view, exaggeration }) {
  return scene.globe ? exaggeration : exaggeration * Math.cos(view.lat * RADIANS_PER_DEGREE);
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function measureView(state, signal) {
  if (!isCurrent(state) || !state.view || state.destination) {
    return {};
  }
  const { scene, view } = state;
  const tile = tileAt(view, Math.min(detailLevel(view), scene.picture.maxzoom) + SAMPLE.levels);
  const meta = await getJson("meta", { ...asImage(scene.query), ...tile, size: SAMPLE.size }, signal);
  const blank = await explainBlank(scene, view, meta, signal);
  const exaggeration = meta.vertical_scale * (EQUATOR_METRES / meta.parameters.width);
  const elevation = meta.elevation.max;
  return { measurements: { scene, view, elevation, exaggeration, blank }, failure: undefined };
}
