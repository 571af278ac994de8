// Asks the server about the ground in view: how much to raise it, and whether anything shows on it.

import { RADIANS_PER_DEGREE, clamp, tileAt } from "./mercator.js";
import { getJson } from "./server.js";
import { isCurrent } from "./state.js";
import { detailLevel } from "./style.js";

/** @import { View } from "./camera.js" */
/** @import { Notice } from "./notices.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Survey
 * @property {Scene} scene
 * @property {View} view
 * @property {number} exaggeration of the heights, so that they are as steep as their shading
 * @property {Notice | undefined} blank why the picture shows next to nothing
 */

/** MapLibre takes every map to be this wide. */
const EQUATOR_METRES = 40_075_016.686;

/** A tile this small has the pixel pitch of a 256 px one that is four levels further out. */
const SAMPLE = { size: 16, levels: 4 };

/** Slopes this many times gentler than the shading's look flat. */
const FAINT_SLOPES = 5;

/** Heights that span less than this share of black to white look like one grey. */
const FAINT_GREYS = 0.04;

/**
 * @param {Scene} scene
 * @param {View} view
 * @param {number} z
 * @param {AbortSignal} signal
 */
function getMeta({ query, picture }, view, z, signal) {
  const tile = tileAt(view, clamp(z, 0, picture.maxzoom + SAMPLE.levels));
  return getJson("meta", { ...query, ...tile, size: SAMPLE.size }, signal);
}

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
 * @param {any} meta of a tile about as wide as the view
 * @returns {Notice | undefined}
 */
function explainFaintGreys({ parameters: { range }, height: { min, max } }) {
  const [low, high] = [min, max].map((h) => clamp((h - range[0]) / (range[1] - range[0]), 0, 1));
  if (Math.abs(high - low) >= FAINT_GREYS) {
    return undefined;
  }
  const digits = Math.ceil(2 - Math.log10(max - min));
  return {
    text: "The heights here span too little of range to tell apart.",
    remedy:
      max > min
        ? {
            label: "Fit range",
            changes: { range: `${min.toFixed(digits)},${max.toFixed(digits)}` },
          }
        : undefined,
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
  const { layer } = scene.picture.values;
  if (meta.octaves_used === 0) {
    return { text: "The noise is finer than the pixels. Zoom in, or lower the frequency." };
  }
  if (layer === "normal" || layer === "gradient") {
    return explainFaintSlopes(meta);
  }
  if (layer === "height") {
    return explainFaintGreys(await getMeta(scene, view, Math.floor(view.zoom) - 1, signal));
  }
  return undefined;
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function loadSurvey(state, signal) {
  if (!isCurrent(state) || !state.view || state.destination) {
    return {};
  }
  const { scene, view } = state;
  const meta = await getMeta(scene, view, detailLevel(view) + SAMPLE.levels, signal);
  // MapLibre takes the ground to shrink towards the poles, and the plane's doesn't.
  const shrinkage = scene.globe ? 1 : Math.cos(view.lat * RADIANS_PER_DEGREE);
  const blank = await explainBlank(scene, view, meta, signal);
  const exaggeration = meta.vertical_scale * shrinkage * (EQUATOR_METRES / meta.parameters.width);
  return { survey: { scene, view, exaggeration, blank }, failure: undefined };
}
