// A click on the ground, or Enter on the map, sets the pin. A popup there shows its reading.

import { isInSight } from "./camera.js";
import { create } from "./dom.js";
import { sizeOf, viewOf } from "./map.js";
import { LngLat, Popup } from "./maplibre-gl.mjs";
import { MAX_LATITUDE } from "./mercator.js";
import { formatNumber } from "./numbers.js";
import { changeDetector } from "./store.js";

/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Reading } from "./reading.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Store } from "./store.js" */

/** In pixels. MapLibre finds a place on displaced ground no more exactly than this. */
const AIM_TOLERANCE = 3;

/** A plane's, from its north-western corner, as world files give places. */
const AXES = ["x, east", "y, south"];

/** @param {maplibre.LngLatLike} pin */
function placeInDegrees(pin) {
  const { lng, lat } = LngLat.convert(pin).wrap();
  return [
    ["Latitude", `${Math.abs(lat).toFixed(5)}° ${lat < 0 ? "S" : "N"}`],
    ["Longitude", `${Math.abs(lng).toFixed(5)}° ${lng < 0 ? "W" : "E"}`],
  ];
}

/** @param {number} metres */
function formatMetres(metres) {
  return `${formatNumber(metres, 3, 1)} m`;
}

/** @param {Reading} reading */
function createContent({ pin, point, globe, excuse = "" }) {
  if (!point) {
    return create("p", { className: "excuse" }, excuse);
  }
  const { elevation, slope, height, cover, water = 0, place, channels = {} } = point;
  const rows = [
    ...Object.entries(channels).map(([name, value]) => [name, formatNumber(value, 5)]),
    ["Elevation", formatMetres(elevation)],
    ["Slope", `${formatNumber(slope, 3)}°`],
    ...(cover ? [["Cover", cover]] : []),
    ...(water > 0 ? [["Depth", formatMetres(water)]] : []),
    ["Height", height.toFixed(5)],
    ...(globe ? placeInDegrees(pin) : AXES.map((axis, i) => [axis, formatMetres(place[i])])),
  ];
  const cells = rows.flatMap(([name, value]) => [create("dt", {}, name), create("dd", {}, value)]);
  return create("dl", { className: "reading" }, ...cells);
}

/**
 * MapLibre gives a place for any pixel, even one of the sky or beyond the edge of the map.
 * @param {maplibre.MapMouseEvent} click
 * @param {Scene} scene
 */
function hitsGround({ target: gl, point, lngLat }, { globe, wraps }) {
  const { lng: lon, lat } = lngLat;
  return (
    (globe || Math.abs(lat) <= MAX_LATITUDE) &&
    (wraps || Math.abs(lon) <= 180) &&
    isInSight({ lon, lat }, point.y, viewOf(gl), sizeOf(gl)) &&
    gl.project(lngLat).dist(point) < AIM_TOLERANCE
  );
}

/**
 * @param {Store} store
 * @param {maplibre.Map} gl
 */
export function bindInspector(store, gl) {
  const content = create("div", { role: "status" });
  const popup = new Popup({ closeOnClick: false, focusAfterOpen: false, maxWidth: "none" });
  const readingChanged = changeDetector();
  const setPin = (/** @type {maplibre.LngLat | undefined} */ place) =>
    store.update({ pin: place && { lon: place.lng, lat: place.lat } });

  gl.on("click", (click) => {
    const { scene } = store.state;
    setPin(scene && hitsGround(click, scene) ? click.lngLat : undefined);
  });
  gl.getContainer().addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === gl.getCanvas()) {
      setPin(gl.getCenter());
    } else if (key === "Escape") {
      setPin(undefined);
    }
  });
  // It also closes while the pin moves, and that must leave the new pin alone.
  popup.setDOMContent(content).on("close", () => {
    if (store.state.reading?.pin === store.state.pin) {
      setPin(undefined);
    }
  });

  store.subscribe(({ pin, reading }) => {
    if (!readingChanged(pin, reading)) {
      return;
    }
    if (!reading || reading.pin !== pin) {
      popup.remove();
      return;
    }
    content.replaceChildren(createContent(reading));
    popup.setLngLat(reading.pin);
    if (!popup.isOpen()) {
      popup.addTo(gl);
    }
  });
}
