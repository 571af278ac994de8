// A click on the map, or Enter on it, shows the elevation and slope there.

import { create } from "./dom.js";
import { Popup } from "./maplibre-gl.mjs";
import { getJson } from "./server.js";

/** @import { TerrainMap } from "./map.js" */
/** @import { LngLat } from "./maplibre-gl.mjs" */
/** @import { Query } from "./server.js" */

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} options
 */
function format(value, options) {
  return value.toLocaleString("en", options).replace("-", "−");
}

/**
 * @param {{elevation: number, slope: number, height: number}} point
 * @param {LngLat} place
 */
function createReading({ elevation, slope, height }, { lng, lat }) {
  const rows = {
    Elevation: `${format(elevation, { maximumFractionDigits: 1 })} m`,
    Slope: `${format(slope, { maximumSignificantDigits: 3 })}°`,
    Height: height.toFixed(5),
    Latitude: `${Math.abs(lat).toFixed(5)}° ${lat < 0 ? "S" : "N"}`,
    Longitude: `${Math.abs(lng).toFixed(5)}° ${lng < 0 ? "W" : "E"}`,
  };
  const cells = Object.entries(rows).flatMap(([name, value]) => [
    create("dt", {}, name),
    create("dd", {}, value),
  ]);
  return create("dl", { className: "reading" }, ...cells);
}

export class Inspector {
  #popup = new Popup({ closeOnClick: false, focusAfterOpen: false, maxWidth: "none" });
  #content = create("div", { role: "status" });

  /** @type {Query} */
  #query = {};

  /** Counts requests, so that only the newest is shown. */
  #asked = 0;

  /** @param {TerrainMap} map */
  constructor(map) {
    const { gl } = map;
    this.map = map;
    this.#popup.setDOMContent(this.#content);
    gl.on("click", ({ lngLat }) => this.#measure(lngLat));
    gl.getCanvas().addEventListener("keydown", ({ key }) => {
      if (key === "Enter") {
        this.#measure(gl.getCenter());
      }
    });
    map.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") {
        this.close();
      }
    });
  }

  close() {
    this.#asked++;
    this.#popup.remove();
  }

  /**
   * Keeps an open reading true to the terrain on screen.
   * @param {Query} query
   */
  async follow(query) {
    this.#query = query;
    if (this.#popup.isOpen()) {
      await this.#measure(this.#popup.getLngLat());
    }
  }

  /** @param {LngLat} place */
  async #measure(place) {
    const wrapped = place.wrap();
    const asked = ++this.#asked;
    const where = { lon: wrapped.lng, lat: wrapped.lat, z: this.map.level };
    const reading = await getJson("point", { ...this.#query, ...where }).then(
      (point) => createReading(point, wrapped),
      (problem) => create("p", { className: "problem" }, problem.message),
    );
    if (asked === this.#asked) {
      this.#content.replaceChildren(reading);
      this.#popup.setLngLat(place);
      if (!this.#popup.isOpen()) {
        this.#popup.addTo(this.map.gl);
      }
    }
  }
}
