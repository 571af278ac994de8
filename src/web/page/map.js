// The MapLibre map: a picture of the terrain, on a globe or a plane, flat or displaced.

import { find } from "./dom.js";
import * as maplibre from "./maplibre-gl.mjs";
import { Problem, tileTemplate } from "./server.js";

/** @import { View } from "./catalog.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Tileset } from "./server.js" */

/** The side of the picture's tiles. */
const TILE_PIXELS = 512;

/** Rebuilding MapLibre's terrain is costly, so a smaller change of exaggeration is let pass. */
const EXAGGERATION_TOLERANCE = 0.1;

/** @type {maplibre.RasterDEMSourceSpecification} */
const HEIGHTS = { type: "raster-dem", encoding: "terrarium", tileSize: 256 };

/** @type {maplibre.SkySpecification} */
const SKY = {
  "sky-color": "#5d9bd6",
  "horizon-color": "#dbe8f2",
  "fog-color": "#cddcea",
  "sky-horizon-blend": 0.7,
  "horizon-fog-blend": 0.8,
  "fog-ground-blend": 0.25,
  "atmosphere-blend": ["interpolate", ["linear"], ["zoom"], 0, 0.7, 3, 0.7, 5, 0],
};

/** @type {maplibre.SkySpecification} */
const VACUUM = {
  "sky-color": "#000000",
  "horizon-color": "#000000",
  "fog-color": "#000000",
  "fog-ground-blend": 1,
  "atmosphere-blend": 0,
};

/**
 * MapLibre's own "globe" flattens only at zoom 12, and draws no haze until then.
 * @type {maplibre.ProjectionSpecification}
 */
const GLOBE = {
  type: ["interpolate", ["linear"], ["zoom"], 7, "vertical-perspective", 8, "mercator"],
};

/** A busy server, or a proxy's rate limit, refuses a tile for now only. */
const BUSY_STATUSES = [429, 503];
const RETRY_MS = 2000;

/**
 * It lights the globe's atmosphere, from behind, which gives a halo and leaves the colours alone.
 * @type {maplibre.LightSpecification}
 */
const SUN = { anchor: "viewport", position: [1.5, 210, 40] };

export class TerrainMap {
  #globe = false;

  /** @type {Set<string>} the sources with tiles to ask for again */
  #incomplete = new Set();

  /** @type {(error: Error) => void} */
  onError = () => {};

  /** Called when it is time to `show` the scene again, for the tiles that were refused. */
  onRetry = () => {};

  constructor() {
    this.element = find("#map", HTMLElement);
    this.gl = new maplibre.Map({
      container: this.element,
      style: { version: 8, sources: {}, layers: [], sky: SKY, light: SUN },
      canvasContextAttributes: { antialias: true },
      attributionControl: false,
      maxPitch: 80,
      locale: { "Map.Title": "Map. Arrow keys pan, plus and minus zoom, Enter measures." },
    });
    this.gl.addControl(new maplibre.NavigationControl({ visualizePitch: true }));
    this.gl.addControl(new maplibre.ScaleControl());
    this.gl.on("error", (event) => this.#handleError(event));
    this.ready = this.gl.once("style.load");
  }

  /** @returns {View} */
  get view() {
    const { gl } = this;
    const { lng, lat } = gl.getCenter().wrap();
    return { lon: lng, lat, zoom: gl.getZoom(), pitch: gl.getPitch(), bearing: gl.getBearing() };
  }

  /** @param {View} view */
  set view({ lon, lat, ...camera }) {
    this.gl.jumpTo({ center: [lon, lat], ...camera });
  }

  /**
   * A world's view, zoomed to show as much in this window as it does in one of 512 pixels.
   * @param {View} view
   * @returns {View}
   */
  fit(view) {
    const side = Math.min(this.element.clientWidth, this.element.clientHeight) || 512;
    return { ...view, zoom: view.zoom + Math.log2(side / 512) };
  }

  /** The zoom level at which tiles of 256 pixels have the detail that the centre shows. */
  get level() {
    const side = (512 * 2 ** this.gl.getZoom() * TILE_PIXELS) / pictureTileSize();
    return Math.max(0, Math.round(Math.log2(side / 256)));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} atmosphere
   */
  setSurface({ globe, wraps, heights }, atmosphere) {
    if (globe !== this.#globe) {
      this.#globe = globe;
      this.gl.setProjection(globe ? GLOBE : { type: "mercator" });
    }
    // The atmosphere is a smooth shell, which would cut through displaced ground.
    const sky = heights ? { ...SKY, "atmosphere-blend": 0 } : SKY;
    this.gl.setSky(atmosphere ? sky : VACUUM);
    this.gl.setRenderWorldCopies(wraps);
  }

  /**
   * Each tile stays on screen until its replacement has arrived. Wait for `loaded` first: MapLibre
   * doesn't cancel a replaced tile's request, so a late reply would win.
   * @param {Scene} scene
   */
  show({ picture, heights, exaggeration }) {
    const query = { ...picture.query, size: String(TILE_PIXELS) };
    this.#setSource(
      "picture",
      { ...picture, query },
      { type: "raster", tileSize: pictureTileSize() },
    );
    if (!this.gl.getLayer("picture")) {
      this.gl.addLayer({ id: "picture", type: "raster", source: "picture" });
    }
    if (heights) {
      this.#setSource("heights", heights, HEIGHTS);
      this.#exaggerate(exaggeration);
    } else {
      this.#removeSource("heights");
    }
  }

  /** Resolves once every tile in view has arrived or failed. */
  async loaded() {
    const { gl } = this;
    const isLoading = (/** @type {string} */ id) => gl.getSource(id) && !gl.isSourceLoaded(id);
    while (isLoading("picture") || isLoading("heights")) {
      await gl.once("render");
    }
  }

  /**
   * @param {string} id
   * @param {Tileset} tileset
   * @param {maplibre.RasterSourceSpecification | maplibre.RasterDEMSourceSpecification} options
   */
  #setSource(id, { query, maxzoom }, options) {
    const tiles = [tileTemplate(query)];
    /** @type {maplibre.RasterTileSource | undefined} */
    const source = this.gl.getSource(id);
    const isIncomplete = this.#incomplete.delete(id);
    if (source?.maxzoom !== maxzoom) {
      this.#removeSource(id);
      this.gl.addSource(id, { ...options, tiles, maxzoom });
    } else if (isIncomplete || source.tiles[0] !== tiles[0]) {
      source.setTiles(tiles);
    }
  }

  /** @param {string} id */
  #removeSource(id) {
    const { gl } = this;
    if (gl.getTerrain()?.source === id) {
      gl.setTerrain(null);
    }
    if (gl.getLayer(id)) {
      gl.removeLayer(id);
    }
    if (gl.getSource(id)) {
      gl.removeSource(id);
    }
  }

  /** @param {{error: {message: string}, sourceId?: string}} event */
  async #handleError({ error, sourceId = "" }) {
    this.gl.triggerRepaint(); // a failed tile causes no frame, and `loaded` waits for one
    if (!(error instanceof maplibre.AJAXError)) {
      this.onError(new Error(error.message));
    } else if (!BUSY_STATUSES.includes(error.status)) {
      this.onError(await Problem.of(error.status, error.body));
    } else if (!this.#incomplete.has(sourceId)) {
      this.#incomplete.add(sourceId);
      setTimeout(this.onRetry, RETRY_MS);
    }
  }

  /** @param {number} exaggeration */
  #exaggerate(exaggeration) {
    const shown = this.gl.getTerrain()?.exaggeration;
    if (shown === undefined || Math.abs(exaggeration - shown) > EXAGGERATION_TOLERANCE * shown) {
      this.gl.setTerrain({ source: "heights", exaggeration });
    }
  }
}

/** In CSS pixels: a dense screen gets two image pixels for each. */
function pictureTileSize() {
  return devicePixelRatio > 1.25 ? TILE_PIXELS / 2 : TILE_PIXELS;
}
