// What the page draws over a scene: the atlas's names, and the chosen place.

/** @import { Entry } from "./gazetteer.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { Scene } from "./scene.js" */
/** @import { Style } from "./style.js" */

/** @typedef {maplibre.LayerSpecification} Layer */

/** The atlas's vector tiles. */
const FEATURES = "features";

const [INK, WATER_INK, SHADOW] = ["#ffffff", "#c9ecff", "#0b1118"];
const [OUTLINE, COURSE] = ["#ff9f2e", "#19d3ff"];

/** @param {{id: string}} layer */
export function showsNames({ id }) {
  return id.endsWith("-name");
}

/**
 * @param {any} layer of names, coloured for paper
 * @returns {Layer}
 */
function forDarkGround(layer) {
  const isWater = ["in", ["coalesce", ["get", "kind"], layer["source-layer"]], ["literal", ["sea", "lake", "river", "waterway"]]];
  const paint = { "text-color": ["case", isWater, WATER_INK, INK], "text-halo-color": SHADOW, "text-halo-width": 1.6, "text-halo-blur": 0.4 };
  return { ...layer, paint: { ...layer.paint, ...paint } };
}

/**
 * The gazetteer's line is coarse, so a river's course comes from the tiles.
 * @param {Entry} river
 * @returns {Layer[]}
 */
function courseOf({ id }) {
  return [{ name: "casing", colour: SHADOW, width: 5 }, { name: "course", colour: COURSE, width: 3 }].map(({ name, colour, width }) => ({
    id: `chosen-${name}`,
    type: "line",
    source: FEATURES,
    "source-layer": "waterway",
    filter: ["==", ["get", "id"], id],
    layout: { "line-join": "round", "line-cap": "round" },
    paint: { "line-color": colour, "line-width": width },
  }));
}

/**
 * An area, or a river's basin.
 * @type {Layer[]}
 */
const AREA = [
  { id: "chosen-area", type: "fill", source: "chosen", paint: { "fill-color": OUTLINE, "fill-opacity": 0.14 } },
  { id: "chosen-outline", type: "line", source: "chosen", layout: { "line-join": "round" }, paint: { "line-color": OUTLINE, "line-width": 1.5 } },
];

/**
 * @param {Style} style
 * @param {Scene} scene
 * @returns {Style}
 */
export function annotate(style, { request, atlas, overlay, chosen }) {
  const area = chosen.find(({ geometry }) => geometry.type.endsWith("Polygon"));
  const river = chosen.find(({ properties }) => properties.kind === "river");
  const names = request.labels && overlay && !atlas ? overlay.layers.filter(showsNames).map(forDarkGround) : [];
  const isText = (/** @type {Layer} */ { type }) => type === "symbol";
  return {
    ...style,
    sources: {
      ...style.sources,
      ...(overlay && (river || names.length > 0) && { [FEATURES]: overlay.sources[FEATURES] }),
      ...(area && { chosen: { type: "geojson", data: area } }),
    },
    layers: [
      ...style.layers.filter((layer) => !isText(layer)),
      ...(area ? AREA : []),
      ...(river ? courseOf(river) : []),
      ...style.layers.filter(isText),
      ...names,
    ],
  };
}
