// Draws a style at print size, with a map of its own that is out of sight.

import { MAX_PITCH } from "./camera.js";
import { create } from "./dom.js";
import * as maplibre from "./maplibre-gl.mjs";
import { PLANE } from "./plane.js";
import { TILE_PIXELS } from "./style.js";
import { routeTiles } from "./tiles.js";

/** @import { Size, View } from "./camera.js" */
/** @import { Style } from "./style.js" */

/**
 * @typedef {object} Sheet
 * @property {Size} size in the map's own pixels, in which its lines and labels are measured
 * @property {number} ratio of the image's pixels to those
 * @property {View} view
 */

export const TOO_LARGE = "This browser can't make an image so large.";

/** Each tile that arrives costs a frame, so frames are tiny until all are there. */
const DRAFT_RATIO = 1 / 16;

/** Chromium shrinks a WebGL canvas of over 33 million pixels, so the image is drawn in strips this wide. */
const STRIP_PIXELS = 2048;

/**
 * Gives the sources routes of their own, and the picture a pixel for each of the image's.
 * @param {Style} style
 * @param {number} ratio
 * @returns {Style}
 */
function forPrint(style, ratio) {
  const sources = Object.entries(style.sources).map(([id, source]) => {
    const route = "tiles" in source && { tiles: routeTiles(`print-${id}`, source.tiles[0]) };
    return [id, { ...source, ...route, ...(id === "picture" && { tileSize: TILE_PIXELS / ratio }) }];
  });
  return { ...style, sources: Object.fromEntries(sources) };
}

/**
 * In 3D the ground is draped in textures, whose size MapLibre has no option for.
 * @param {maplibre.Map} gl
 * @param {number} ratio
 */
function drapeAt({ terrain, painter }, ratio) {
  if (terrain) {
    Object.assign(painter.renderToTexture, { rttSize: terrain.tileManager.tileSize * ratio });
    terrain.tileManager.releaseAllRTT();
  }
}

/**
 * @param {Style} style
 * @param {Sheet} sheet
 */
function createHiddenMap(style, { size, ratio, view: { lon, lat, ...camera } }) {
  const container = document.body.appendChild(create("div", { className: "offstage", inert: true }));
  Object.assign(container.style, { width: `${size.width}px`, height: `${size.height}px` });
  const gl = new maplibre.Map({
    container,
    style: forPrint(style, ratio),
    center: { lon, lat },
    ...camera,
    maxPitch: MAX_PITCH,
    transformConstrain: (center, zoom) => ({ center, zoom }),
    renderWorldCopies: style.projection.type !== PLANE,
    pixelRatio: DRAFT_RATIO,
    fadeDuration: 0,
    interactive: false,
    attributionControl: false,
  });
  gl.on("terrain", () => drapeAt(gl, DRAFT_RATIO));
  gl.on("remove", () => container.remove());
  return gl;
}

/**
 * MapLibre paints the whole image each time, and the viewport slides it past a canvas of one strip.
 * So labels and perspective agree across the seams.
 * @param {CanvasRenderingContext2D} context
 * @param {maplibre.Map} gl
 * @param {Sheet} sheet
 */
function copyInStrips(context, gl, { size, ratio }) {
  const canvas = Object.assign(gl.getCanvas(), { width: STRIP_PIXELS, height: context.canvas.height });
  const webgl = gl.painter.context.gl;
  const setViewport = webgl.viewport.bind(webgl);
  gl._clampedPixelRatio = ratio; // setPixelRatio would make a canvas of the whole size
  gl.painter.resize(size.width, size.height, ratio);
  drapeAt(gl, ratio);
  for (let left = 0; left < context.canvas.width; left += STRIP_PIXELS) {
    webgl.viewport = (x, ...rest) => setViewport(webgl.getParameter(webgl.FRAMEBUFFER_BINDING) ? x : x - left, ...rest);
    gl.redraw();
    context.drawImage(canvas, left, 0);
  }
  if (webgl.isContextLost() || webgl.drawingBufferHeight < canvas.height) {
    throw new Error(TOO_LARGE);
  }
}

/**
 * @param {CanvasRenderingContext2D} context of the sheet's size times its ratio
 * @param {Style} style
 * @param {Sheet} sheet
 * @param {AbortSignal} signal
 */
export async function printMap(context, style, sheet, signal) {
  const gl = createHiddenMap(style, sheet);
  try {
    await new Promise((resolve, reject) => {
      gl.on("idle", resolve);
      gl.on("error", ({ error }) => reject(error));
      gl.on("webglcontextlost", () => reject(new Error(TOO_LARGE)));
      signal.addEventListener("abort", reject);
    });
    copyInStrips(context, gl, sheet);
  } finally {
    gl.remove();
  }
}
