// Brings MapLibre to a style by the least change, so a tile stays until its replacement arrives.

import { changeDetector } from "./store.js";
import { routeTiles, templateOf } from "./tiles.js";

/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Style } from "./style.js" */

/** Rebuilding MapLibre's terrain is costly, so a smaller change of exaggeration is let pass. */
const EXAGGERATION_TOLERANCE = 0.1;

/**
 * All that is fixed when a source is added.
 * @param {Style["sources"][string] | undefined} source
 */
function shapeOf(source) {
  return JSON.stringify({ ...source, tiles: undefined });
}

export class Painter {
  #projectionChanged = changeDetector();
  #layersChanged = changeDetector();

  /** @type {Map<string, string>} each one's shape */
  #sources = new Map();

  /** @type {string[]} */
  #layerIds = [];

  /** @param {maplibre.Map} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** Whether every tile in view has arrived, or been refused for good. */
  get isLoaded() {
    return [...this.#sources.keys()].every((id) => this.gl.isSourceLoaded(id));
  }

  /** @param {Style} style */
  draw({ projection, sky, light, sources, layers, terrain }) {
    const { gl } = this;
    if (this.#projectionChanged(JSON.stringify(projection))) {
      gl.setProjection(projection);
    }
    gl.setSky(sky);
    gl.setLight(light);
    this.#removeSources((id) => this.#sources.get(id) !== shapeOf(sources[id]));
    Object.entries(sources).forEach(([id, source]) => this.#setSource(id, source));
    if (this.#layersChanged(JSON.stringify(layers)) || layers.some(({ id }) => !gl.getLayer(id))) {
      this.#setLayers(layers);
    }
    if (terrain) {
      this.#setTerrain(terrain);
    }
  }

  clear() {
    this.#removeSources(() => true);
  }

  /**
   * The layers of others, such as the editor's, stay on top.
   * @param {Style["layers"]} layers
   */
  #setLayers(layers) {
    const { gl } = this;
    this.#layerIds.filter((id) => gl.getLayer(id)).forEach((id) => gl.removeLayer(id));
    const [lowestOther] = gl.getLayersOrder();
    layers.forEach((layer) => gl.addLayer(layer, lowestOther));
    this.#layerIds = layers.map(({ id }) => id);
  }

  /**
   * @param {string} id
   * @param {Style["sources"][string]} specification
   */
  #setSource(id, specification) {
    const template = "tiles" in specification ? specification.tiles[0] : undefined;
    /** @type {maplibre.RasterTileSource | undefined} */
    const source = this.gl.getSource(id);
    if (!source) {
      this.gl.addSource(id, { ...specification, ...(template && { tiles: routeTiles(id, template) }) });
      this.#sources.set(id, shapeOf(specification));
    } else if (template && template !== templateOf(id)) {
      source.setTiles(routeTiles(id, template));
    }
  }

  /** @param {(id: string) => boolean} isUnwanted */
  #removeSources(isUnwanted) {
    const { gl } = this;
    for (const id of [...this.#sources.keys()].filter(isUnwanted)) {
      if (gl.getTerrain()?.source === id) {
        gl.setTerrain(null);
      }
      const layers = gl.getLayersOrder().filter((layer) => gl.getLayer(layer)?.source === id);
      layers.forEach((layer) => gl.removeLayer(layer));
      gl.removeSource(id);
      this.#sources.delete(id);
    }
  }

  /** @param {maplibre.TerrainSpecification} terrain */
  #setTerrain(terrain) {
    const [shown, wanted = 1] = [this.gl.getTerrain()?.exaggeration, terrain.exaggeration];
    if (shown === undefined || Math.abs(wanted - shown) > EXAGGERATION_TOLERANCE * shown) {
      this.gl.setTerrain(terrain);
    }
  }
}
