// A click on the ground, or Enter on the map, sets the pin. A card shows its reading.

import { isInSight } from "./camera.js";
import { create, find } from "./dom.js";
import { sizeOf, viewOf } from "./map.js";
import { LngLat, Marker } from "./maplibre-gl.mjs";
import { MAX_LATITUDE } from "./mercator.js";
import { formatNumber } from "./numbers.js";
import { changeDetector } from "./store.js";

/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Pin, Point, Reading } from "./reading.js" */
/** @import { Scene } from "./scene.js" */
/** @import { State } from "./state.js" */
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

/**
 * Under water, the elevation and slope are those of the bed.
 * @param {Point} point
 * @param {number} depth
 */
function describeGround({ elevation, slope, water }, depth) {
  const [level, tilt] = [formatMetres(elevation), `${formatNumber(slope, 3)}°`];
  if (!depth) {
    return [["Elevation", level], ["Slope", tilt]];
  }
  const surface = water ? [["Surface", formatMetres(elevation + depth)]] : [];
  return [["Depth", formatMetres(depth)], ...surface, ["Bed", level], ["Bed's slope", tilt]];
}

/** @param {Reading} reading */
function createContent({ pin, point, depth = 0, globe, excuse = "" }) {
  if (!point) {
    return create("p", { className: "excuse" }, excuse);
  }
  const { height, cover, basin, place, channels = {} } = point;
  const rows = [
    ...Object.entries(channels).map(([name, value]) => [name, formatNumber(value, 5)]),
    ...describeGround(point, depth),
    ...(cover ? [["Cover", cover]] : []),
    ...(basin ? [["Basin", basin.name]] : []),
    ["Height", height.toFixed(5)],
    ...(globe ? placeInDegrees(pin) : AXES.map((axis, i) => [axis, formatMetres(place[i])])),
  ];
  const pairs = rows.map(([name, value]) => create("div", {}, create("dt", {}, name), create("dd", {}, value)));
  return create("dl", { className: "reading" }, ...pairs);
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
 * A peak's label spans many pixels of lower ground, so a click on it means the peak.
 * @param {maplibre.MapMouseEvent} click
 * @param {State} state
 * @returns {Pin | undefined}
 */
function pinUnder(click, { scene, view }) {
  const { target: gl, point, lngLat } = click;
  const peak = gl.queryRenderedFeatures(point).find(({ sourceLayer }) => sourceLayer === "peak");
  if (view && peak?.geometry.type === "Point") {
    const [lon, lat] = peak.geometry.coordinates;
    return { lon, lat, label: { view, z: peak._z } };
  }
  return scene && hitsGround(click, scene) ? { lon: lngLat.lng, lat: lngLat.lat } : undefined;
}

/** @param {Element[]} pair */
function overlap(...pair) {
  const [a, b] = pair.map((element) => element.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Store} store
 * @param {maplibre.Map} gl
 */
export function bindInspector(store, gl) {
  const card = find("#inspector", HTMLElement);
  const marker = new Marker({ element: create("div", { id: "pin", role: "img", ariaLabel: "The measured place" }) });
  const pinChanged = changeDetector();
  const readingChanged = changeDetector();

  gl.on("click", (click) => store.update((state) => ({ pin: pinUnder(click, state) })));
  find("#inspector-close", HTMLElement).onclick = () => {
    store.update({ pin: undefined });
    gl.getCanvas().focus();
  };
  find("#stage", HTMLElement).addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target === gl.getCanvas()) {
      const { lon, lat } = viewOf(gl);
      store.update({ pin: { lon, lat } });
    } else if (key === "Escape") {
      store.update({ pin: undefined });
    }
  });

  store.subscribe(({ pin, reading }) => {
    if (pinChanged(pin)) {
      marker.remove();
      if (pin) {
        marker.setLngLat(pin).addTo(gl);
      }
    }
    const shown = reading?.pin === pin ? reading : undefined;
    if (readingChanged(shown)) {
      find("#inspector-text", HTMLElement).replaceChildren(shown ? createContent(shown) : "");
      card.hidden = !shown;
      card.classList.remove("low");
      card.classList.toggle("low", overlap(card, marker.getElement()));
    }
  });
}
