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
 * @param {Store} store
 * @param {maplibre.Map} gl
 */
export function bindScale(store, gl) {
  const bar = find("#scale", HTMLElement);
  function show() {
    const { scene } = store.state;
    bar.hidden = !scene;
    if (scene) {
      const pitch = metresPerPixel(scene, viewOf(gl));
      const metres = roundDown(LONGEST_PIXELS * pitch);
      bar.style.width = `${metres / pitch}px`;
      setText(bar, formatLength(metres));
    }
  }
  gl.on("move", show);
  store.subscribe(show);
}
