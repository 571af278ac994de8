// A draft's features, as shapes for the map, and each change to them as an edit of the text.

import { parseOrNothing, setAt } from "./json-text.js";
import { TOOLS } from "./kinds.js";

/** @import { Draft } from "./draft.js" */
/** @import { Frame, Pair } from "./frame.js" */
/** @import { JSONPath } from "./jsonc-parser.mjs" */
/** @import { Geometry, Tool } from "./kinds.js" */

/**
 * A feature, or one part of a feature that has several.
 * @typedef {object} Shape
 * @property {string} id
 * @property {number} index its feature's
 * @property {Record<string, unknown>} properties
 * @property {Tool | undefined} tool none if it is malformed, and can only be deleted
 * @property {Pair[]} places on the map; a polygon's are those of its outer ring
 * @property {any} coordinates as the file has them
 * @property {JSONPath} path from the list of features to those
 * @property {JSONPath} partPath likewise, to all that goes when it is deleted
 */

export const NO_FEATURES = '{\n  "type": "FeatureCollection",\n  "features": []\n}\n';

/**
 * @param {Geometry} geometry
 * @param {any} coordinates
 * @returns {Pair[]}
 */
export function outlineOf(geometry, coordinates) {
  return { Point: [coordinates], LineString: coordinates, Polygon: coordinates?.[0] }[geometry];
}

/**
 * @param {Geometry} geometry
 * @param {Pair[]} outline
 * @param {Pair[][]} holes
 */
export function coordinatesOf(geometry, outline, holes = []) {
  return { Point: outline[0], LineString: outline, Polygon: [outline, ...holes] }[geometry];
}

/** @param {unknown} outline */
function isWellFormed(outline) {
  const isPair = (/** @type {any} */ pair) => Number.isFinite(pair?.[0]) && Number.isFinite(pair[1]);
  return Array.isArray(outline) && outline.length > 0 && outline.every(isPair);
}

/**
 * The single geometries in one. An empty one stands for itself, so that every feature has a part.
 * @param {any} geometry
 * @param {JSONPath} at
 * @returns {{type: string, coordinates: any, path: JSONPath, partPath: JSONPath}[]}
 */
function partsOf(geometry, at) {
  const { type, coordinates, geometries } = geometry ?? {};
  const path = [...at, "coordinates"];
  if (Array.isArray(geometries) && geometries.length > 0) {
    return geometries.flatMap((member, i) => partsOf(member, [...at, "geometries", i]));
  }
  if (/^Multi/.test(type) && Array.isArray(coordinates) && coordinates.length > 0) {
    return coordinates.map((part, i) => ({ type: type.replace("Multi", ""), coordinates: part, path: [...path, i], partPath: [...path, i] }));
  }
  return [{ type, coordinates, path, partPath: at }];
}

/**
 * @param {any} feature
 * @param {number} index
 * @param {Frame} frame
 * @returns {Shape[]}
 */
function shapesOf(feature, index, frame) {
  const properties = feature?.properties ?? {};
  const kind = String(properties.kind).trim().toLowerCase();
  const parts = partsOf(feature?.geometry, [index, "geometry"]);
  return parts.map(({ type, coordinates, path, partPath }, part) => {
    const match = TOOLS.find((tool) => tool.kind === kind && tool.geometry === type);
    const outline = match ? outlineOf(match.geometry, coordinates) : [];
    const tool = isWellFormed(outline) ? match : undefined;
    const places = tool ? outline.map(frame.toMap) : [];
    return { id: `${index}/${part}`, index, properties, tool, places, coordinates, path, partPath: parts.length > 1 ? partPath : [index] };
  });
}

/** Those of a draft as it stands. After any change, make another. */
export class Features {
  /**
   * @param {Draft} draft whose world file is JSON
   * @param {Frame} frame
   */
  constructor(draft, frame) {
    const { features = draft.file.replace(/json$/i, "geojson") } = draft.world;
    const isInline = typeof features !== "string";
    this.draft = draft;
    this.frame = frame;
    this.file = isInline ? draft.file : features;
    this.path = isInline ? ["features", "features"] : ["features"];
    /** @type {unknown} */
    const list = (isInline ? features : parseOrNothing(this.#text))?.features;
    this.isCollection = Array.isArray(list);
    this.shapes = Array.isArray(list) ? list.flatMap((feature, index) => shapesOf(feature, index, frame)) : [];
  }

  get #text() {
    return this.draft.texts[this.file] ?? NO_FEATURES;
  }

  /**
   * @param {Tool} tool
   * @param {Pair[]} places
   * @param {Record<string, string>} [properties]
   * @returns {string} the new shape's id
   */
  add({ kind, geometry }, places, properties) {
    const index = (this.shapes.at(-1)?.index ?? -1) + 1;
    const coordinates = coordinatesOf(geometry, places.map(this.frame.toFile));
    this.#set([index], { type: "Feature", properties: { kind, ...properties }, geometry: { type: geometry, coordinates } });
    return `${index}/0`;
  }

  /**
   * A position that did not move keeps all its digits, and any altitude.
   * @param {Shape} shape
   * @param {Pair[]} places
   * @param {boolean} isWhole whether it moved as one, which takes its holes along
   */
  reshape({ tool, coordinates, path }, places, isWhole) {
    const { geometry } = /** @type {Tool} */ (tool);
    const { toMap, toFile } = this.frame;
    const old = outlineOf(geometry, coordinates);
    const unmoved = new Map(old.map((position) => [String(toFile(toMap(position))), position]));
    const outline = places.map(toFile).map((position) => unmoved.get(String(position)) ?? position);
    const follow = (/** @type {Pair} */ position) => toFile(toMap([0, 1].map((i) => position[i] + outline[0][i] - old[0][i])));
    /** @type {Pair[][]} */
    const holes = geometry === "Polygon" ? coordinates.slice(1) : [];
    this.#set(path, coordinatesOf(geometry, outline, isWhole ? holes.map((hole) => hole.map(follow)) : holes));
  }

  /** @param {Shape} shape */
  remove({ partPath }) {
    this.#set(partPath, undefined);
  }

  /**
   * @param {Shape} shape
   * @param {string} property
   * @param {string | number | undefined} value
   */
  setProperty({ index }, property, value) {
    this.#set([index, "properties", property], value);
  }

  /**
   * A world that had no features is told of its new file in the same step.
   * @param {JSONPath} path within the list of features
   * @param {unknown} value
   */
  #set(path, value) {
    const { draft, file } = this;
    const link = "features" in draft.world ? {} : { [draft.file]: setAt(String(draft.texts[draft.file]), ["features"], file) };
    draft.change({ ...link, [file]: setAt(this.#text, [...this.path, ...path], value) }, { [file]: this.#text });
  }
}
