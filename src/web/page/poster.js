// The view as a poster: a larger map, and so a more detailed one, with labels and a caption.

import { metresPerPixel } from "./camera.js";
import { create, saveFile } from "./dom.js";
import { posterName } from "./files.js";
import { mapStyleOf, sizeOf } from "./map.js";
import { formatLength } from "./numbers.js";
import { TOO_LARGE, printMap } from "./print.js";
import { scaleBarOf } from "./scale.js";
import { withLabels } from "./scene.js";
import { isSettled } from "./state.js";

/** @import { Size, View } from "./camera.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Measurements } from "./measurements.js" */
/** @import { Sheet } from "./print.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */

/** A larger poster has a larger map up to this size, and from there on larger labels. */
const LARGEST_MAP = 2048;

const LEAST_RATIO = 2;

/** In the map's pixels. */
const CAPTION = { margin: 20, padding: 14, height: 84, longestBar: 200 };

/**
 * @param {View} view
 * @param {Size} screen
 * @param {number} pixels the image's longer side
 * @returns {Sheet}
 */
function sheetOf(view, screen, pixels) {
  const ratio = Math.max(pixels / LARGEST_MAP, LEAST_RATIO);
  const growth = pixels / ratio / Math.max(screen.width, screen.height);
  const size = { width: Math.round(screen.width * growth), height: Math.round(screen.height * growth) };
  return { size, ratio, view: { ...view, zoom: view.zoom + Math.log2(growth) } };
}

/**
 * The title and the scale bar, on a plate in the lower left corner.
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Sheet} sheet
 */
function drawCaption(context, scene, { size, ratio, view }) {
  const { margin, padding, height, longestBar } = CAPTION;
  const { fontFamily, color } = getComputedStyle(document.body);
  const title = scene.chosen[0]?.properties.name ?? (scene.world.title || scene.world.name);
  const bar = scaleBarOf(metresPerPixel(scene, view), longestBar);
  const length = formatLength(bar.metres) + (scene.globe || view.pitch > 0 ? " at the centre" : "");
  context.font = `600 20px ${fontFamily}`;
  const width = Math.min(Math.max(context.measureText(title).width, longestBar), size.width - 2 * (margin + padding));
  context.scale(ratio, ratio);
  context.translate(margin + padding, size.height - margin - height);
  context.fillStyle = "#11171dd9";
  context.fillRect(-padding, 0, width + 2 * padding, height);
  context.fillStyle = context.strokeStyle = color;
  context.fillText(title, 0, 30, width);
  context.font = `12px ${fontFamily}`;
  context.fillText(length, 0, 56);
  context.strokeRect(0, 64, bar.pixels, 6);
  context.fillRect(0, 64, bar.pixels / 2, 6);
}

/**
 * @param {Measurements} measurements
 * @param {maplibre.Map} gl the map on screen
 * @param {number} pixels
 * @param {AbortSignal} signal
 */
async function drawPoster(measurements, gl, pixels, signal) {
  const scene = await withLabels(measurements.scene, signal);
  const sheet = sheetOf(measurements.view, sizeOf(gl), pixels);
  const { size, ratio } = sheet;
  const canvas = create("canvas", { width: size.width * ratio, height: size.height * ratio });
  const context = canvas.getContext("2d");
  if (!context) {
    throw new Error(TOO_LARGE);
  }
  context.fillStyle = gl.getContainer().style.backgroundColor || getComputedStyle(document.body).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  await printMap(context, mapStyleOf(scene, measurements), sheet, signal);
  drawCaption(context, scene, sheet);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) {
    throw new Error(TOO_LARGE);
  }
  return { png, remark: `Saved: ${canvas.width} × ${canvas.height} pixels.` };
}

/**
 * Draws the poster that the state asks for, and has the browser save it.
 * @param {State} state
 * @param {maplibre.Map} gl
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function savePoster(state, gl, signal) {
  if (!state.poster || !isSettled(state)) {
    return { poster: undefined };
  }
  try {
    const { png, remark } = await drawPoster(state.measurements, gl, state.poster, signal);
    signal.throwIfAborted();
    saveFile(png, posterName(state.scene, state.poster));
    return { poster: undefined, posterRemark: remark };
  } catch (error) {
    return { poster: undefined, posterRemark: `Not saved. ${Object(error).message}` };
  }
}
