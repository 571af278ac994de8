// A scene as a MapLibre style, for the page's own map and for the snippet that copies it.

import { showsSlopes, tileTemplate } from "./query.js";

/** @import { View } from "./camera.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Scene } from "./scene.js" */

/** @typedef {maplibre.RasterSourceSpecification | maplibre.RasterDEMSourceSpecification} Raster */

/** @typedef {(Raster | maplibre.VectorSourceSpecification) & {tiles: string[]}} Tiled */

/**
 * @typedef {object} Drawing
 * @property {Record<string, Tiled | maplibre.GeoJSONSourceSpecification>} sources
 * @property {maplibre.LayerSpecification[]} layers
 */

/**
 * @typedef {object} Staging
 * @property {8} version
 * @property {maplibre.TerrainSpecification} [terrain]
 * @property {maplibre.ProjectionSpecification} projection
 * @property {maplibre.SkySpecification} sky
 * @property {maplibre.LightSpecification} light
 */

/** @typedef {Drawing & Staging} Style */

/**
 * What makes slopes as steep as shading shows them in the view.
 * @typedef {object} Steepening
 * @property {number} [exaggeration] until it is known, the ground stays flat
 * @property {number} [bump] for a picture of slopes, unless the user has set one
 */

/** The side of the picture's tiles. */
export const TILE_PIXELS = 512;

/** From here in, a globe is drawn as a plane. MapLibre's own waits until 12, and has no haze. */
const FLAT_ZOOM = 8;

/** @type {maplibre.ProjectionSpecification} */
const GLOBE = {
  type: [
    "interpolate",
    ["linear"],
    ["zoom"],
    FLAT_ZOOM - 1,
    "vertical-perspective",
    FLAT_ZOOM,
    "mercator",
  ],
};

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
 * It lights the globe's atmosphere, from behind, which gives a halo and leaves the colours alone.
 * @type {maplibre.LightSpecification}
 */
const SUN = { anchor: "viewport", position: [1.5, 210, 40] };

/** Image pixels for each CSS pixel. */
function density() {
  return devicePixelRatio > 1.25 ? 2 : 1;
}

/**
 * The zoom level at which tiles of 256 pixels have the detail that the map shows at its centre.
 * @param {View} view
 */
export function detailLevel({ zoom }) {
  return Math.max(Math.round(zoom + Math.log2(density())), 0) + 1;
}

/**
 * @param {Scene} scene
 * @param {Steepening} steepening
 * @returns {Drawing}
 */
function drawingOf({ query, picture, request }, { bump }) {
  const { maxzoom } = picture;
  const raised = bump && showsSlopes(query) && !query.bump ? { bump: String(bump) } : undefined;
  const tiles = [tileTemplate({ ...picture.query, ...raised, size: String(TILE_PIXELS) })];
  /** @type {Tiled} */
  const source = { type: "raster", tiles, tileSize: TILE_PIXELS / density(), maxzoom };
  const { readyMade } = request.catalog;
  // A site's first zooms stand in for the others until those are rendered.
  const backdrop = readyMade?.template === tiles[0] && { backdrop: { ...source, maxzoom: readyMade.maxzoom } };
  const sources = { ...backdrop, picture: source };
  return { sources, layers: Object.keys(sources).map((id) => ({ id, type: "raster", source: id })) };
}

/**
 * @param {Scene} scene
 * @param {Steepening} steepening
 * @returns {Style}
 */
export function styleOf(scene, steepening) {
  const { world, atlas, heights, globe } = scene;
  const { exaggeration } = steepening;
  // The atmosphere is a smooth shell, which would cut through displaced ground.
  const sky = heights ? { ...SKY, "atmosphere-blend": 0 } : SKY;
  const { sources, layers } = atlas ?? drawingOf(scene, steepening);
  /** @type {Style} */
  const style = {
    version: 8,
    sources: { ...sources },
    layers,
    projection: globe ? GLOBE : { type: "mercator" },
    sky: world.atmosphere ? sky : VACUUM,
    light: SUN,
  };
  if (heights && exaggeration !== undefined) {
    style.sources.heights = {
      type: "raster-dem",
      encoding: "terrarium",
      tiles: [tileTemplate(heights.query)],
      tileSize: 256,
      maxzoom: heights.maxzoom,
    };
    style.terrain = { source: "heights", exaggeration: Number(exaggeration.toPrecision(3)) };
  }
  return style;
}
