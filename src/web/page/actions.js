// What the page's buttons do.

import { find } from "./dom.js";
import { tileAt } from "./mercator.js";
import { findPeak } from "./peak.js";
import { openShare } from "./share.js";

/** @import { Explorer } from "./explorer.js" */

const SOLID_PITCH = 60;
const PEAK_PITCH = 75;

/** From further out than this, a planet's mountains are too small to stand out. */
const PLANET_ZOOM = 4;

/** Counts flights, so that one cut short by another does nothing more. */
let flights = 0;

/** @param {Explorer} explorer */
function reseed(explorer) {
  explorer.change({ seed: String(1 + Math.floor(Math.random() * 999_999)) });
}

/** @param {Explorer} explorer */
async function toggleSolid(explorer) {
  const { gl } = explorer.map;
  if (
    !explorer.solid &&
    explorer.world.name &&
    explorer.scene?.globe &&
    gl.getZoom() < PLANET_ZOOM
  ) {
    await flyToPeak(explorer);
    return;
  }
  explorer.solid = !explorer.solid;
  gl.easeTo({ pitch: explorer.solid ? SOLID_PITCH : 0 });
  explorer.redraw();
}

/**
 * Flies flat and raises the ground on arrival: heights exaggerated for the whole globe would
 * tower over the camera on the way down.
 * @param {Explorer} explorer
 */
async function flyToPeak(explorer) {
  const { gl } = explorer.map;
  const { query, world } = explorer;
  const zoom = Math.max(Math.round(world.true_slope_zoom) - 1, 0);
  const from = Math.max(0, Math.min(Math.floor(gl.getZoom()) - 1, zoom - 4));
  const center = await findPeak(query, gl.getCenter(), from, zoom);
  explorer.solid = false;
  await explorer.redraw();
  const flight = ++flights;
  const arrival = gl.stop().once("moveend");
  gl.flyTo({ center, zoom, pitch: PEAK_PITCH, duration: 4000 });
  await arrival;
  if (flight === flights && world === explorer.world && gl.getPitch() > 0) {
    explorer.solid = true;
    explorer.redraw();
  }
}

/** @param {Explorer} explorer */
function share({ scene, map, address }) {
  if (!scene) {
    throw new Error("There is no terrain to use until its parameters are valid.");
  }
  const tile = tileAt(map.gl.getCenter(), Math.min(map.level, scene.picture.maxzoom));
  openShare({ tileset: scene.picture, tile, view: map.view, link: address });
}

/** @param {Explorer} explorer */
export function bindButtons(explorer) {
  const home = () => explorer.goHome();
  const actions = { reseed, solid: toggleSolid, home, peak: flyToPeak, use: share };
  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`, HTMLButtonElement).onclick = async () => {
      try {
        await action(explorer);
      } catch (error) {
        explorer.report(/** @type {Error} */ (error));
      }
    };
  }
}
