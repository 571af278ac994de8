// The scale bar. MapLibre's own takes every map for the Earth.

import { metresPerPixel } from "./camera.js";
import { find, setText } from "./dom.js";
import { viewOf } from "./map.js";
import { formatLength } from "./numbers.js";

/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Store } from "./store.js" */

const LONGEST_PIXELS = 120;

/**
 * The most that is 1, 2 or 5 times a power of ten, and no more than `limit`.
 * @param {number} limit
 */
function roundDown(limit) {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((digit) => digit * power <= limit) ?? 1);
}

/**
 * @param {number} pitch the metres that a pixel spans
 * @param {number} longest in pixels
 */
export function scaleBarOf(pitch, longest) {
  const metres = roundDown(longest * pitch);
  return { metres, pixels: metres / pitch };
}

/**
 * @param {Store} store
 * @param {maplibre.Map} gl
 */
export function bindScale(store, gl) {
  const bar = find("#scale", HTMLElement);
  function show() {
    const { scene } = store.state;
    bar.hidden = !scene;
    if (scene) {
      const { metres, pixels } = scaleBarOf(metresPerPixel(scene, viewOf(gl)), LONGEST_PIXELS);
      bar.style.width = `${pixels}px`;
      setText(bar, formatLength(metres));
    }
  }
  gl.on("move", show);
  store.subscribe(show);
}
