// Terra Draw on the map: it shows shapes, and reports what the user draws, picks and drags.

import { coordinatesOf, outlineOf } from "./features.js";
import { rounded, unwrap } from "./frame.js";
import { TOOLS } from "./kinds.js";
import { clamp } from "./mercator.js";
import { TerraDrawMapLibreGLAdapter } from "./terra-draw-maplibre-gl-adapter.mjs";
import * as terra from "./terra-draw.mjs";

/** @import { Shape } from "./features.js" */
/** @import { Pair } from "./frame.js" */
/** @import { Tool } from "./kinds.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */

/**
 * @typedef {object} Listener
 * @property {(tool: Tool, places: Pair[]) => void} drawn
 * @property {(id: string, places: Pair[], isWhole: boolean) => void} moved
 * @property {(id: string | undefined) => void} picked
 */

const SELECT = "select";
const FEATURE_LATITUDE = 85;
const OUTLINE = /** @type {terra.HexColor} */ ("#11171d");

/** A solid line would hide the river or road that it makes. */
const DASH = /** @type {[number, number]} */ ([5, 7]);

/** Terra Draw refuses a coordinate that has more. */
const DECIMALS = 9;

/** In pixels: how near a press must be to a point, and how far it may slip and still be a tap. */
const [REACH, SLIP] = matchMedia("(pointer: coarse)").matches ? [22, 8] : [12, 4];

/**
 * Terra Draw can't cross 180°. So its longitudes count from a meridian near the camera, and its
 * seam is on the far side of the planet.
 * @extends {TerraDrawMapLibreGLAdapter<maplibre.Map>}
 */
class TurnedAdapter extends TerraDrawMapLibreGLAdapter {
  meridian = 0;
  wraps = false;

  /** @param {Pair} place */
  toMap = ([lon, lat]) => [lon + this.meridian, lat];

  /** @param {Pair[]} places */
  fromMap(places) {
    let last = 0;
    return places.map(([lon, lat]) => rounded([this.wraps ? (last = unwrap(lon - this.meridian, last)) : lon, lat], DECIMALS));
  }

  /** @type {terra.Project} */
  project(lng, lat) {
    return super.project(lng + this.meridian, lat);
  }

  /** @type {terra.Unproject} */
  unproject(x, y) {
    const { lng, lat } = super.unproject(x, y);
    return {
      lng: this.wraps ? unwrap(lng - this.meridian) : clamp(lng, -180, 180),
      lat: clamp(lat, -FEATURE_LATITUDE, FEATURE_LATITUDE),
    };
  }

  /**
   * @param {terra.TerraDrawChanges} changes
   * @param {terra.TerraDrawStylingFunction} styling
   */
  render({ created, updated, unchanged, deletedIds }, styling) {
    const turn = (/** @type {any} */ feature) => {
      const { type, coordinates } = feature.geometry;
      return { ...feature, geometry: { type, coordinates: coordinatesOf(type, outlineOf(type, coordinates).map(this.toMap)) } };
    };
    // A first tap would otherwise leave no mark, since no pointer then hovers to stretch a line.
    const starts = [...created, ...updated, ...unchanged]
      .filter(({ properties }) => properties.currentlyDrawing)
      .map(({ properties: { mode }, geometry }) => ({
        type: "Feature",
        properties: { mode, closingPoint: true },
        geometry: { type: "Point", coordinates: outlineOf(geometry.type, geometry.coordinates)[0] },
      }));
    super.render(
      { created: [...created, ...starts].map(turn), updated: updated.map(turn), unchanged: unchanged.map(turn), deletedIds },
      styling,
    );
  }
}

/** @param {Tool} tool */
function createMode({ name, geometry, colour }) {
  const common = { modeName: name, pointerDistance: REACH };
  const points = { closingPointColor: colour, closingPointOutlineColor: OUTLINE, closingPointWidth: 6 };
  if (geometry === "Point") {
    return new terra.TerraDrawPointMode({ ...common, styles: { pointColor: colour, pointOutlineColor: OUTLINE, pointOutlineWidth: 2 } });
  }
  return geometry === "LineString"
    ? new terra.TerraDrawLineStringMode({ ...common, styles: { ...points, lineStringColor: colour, lineStringWidth: 3, lineStringDash: DASH } })
    : new terra.TerraDrawPolygonMode({
        ...common,
        styles: { ...points, fillColor: colour, fillOpacity: 0.08, outlineColor: colour, outlineWidth: 2 },
      });
}

function createSelectMode() {
  const feature = { draggable: true, coordinates: { draggable: true, deletable: true, midpoints: { draggable: true } } };
  const accent = /** @type {terra.HexColor} */ (getComputedStyle(document.body).getPropertyValue("--accent"));
  return new terra.TerraDrawSelectMode({
    pointerDistance: REACH,
    keyEvents: null,
    flags: Object.fromEntries(TOOLS.map(({ name, geometry }) => [name, { feature: geometry === "Point" ? { draggable: true } : feature }])),
    styles: {
      selectedPointColor: accent,
      selectedPointWidth: 8,
      selectedLineStringColor: accent,
      selectedLineStringDash: DASH,
      selectedPolygonColor: accent,
      selectedPolygonFillOpacity: 0.08,
      selectedPolygonOutlineColor: accent,
      selectionPointColor: accent,
      selectionPointOutlineColor: OUTLINE,
      midPointColor: OUTLINE,
      midPointWidth: 3,
    },
  });
}

export class Sketch {
  /** @type {Shape[]} */
  #shapes = [];

  /** @type {Map<string, string>} what each shape was when Terra Draw was given it */
  #given = new Map();

  /** @type {string | undefined} one that Terra Draw changed itself, and may still be dragging */
  #moved;

  /** @type {string | undefined} */
  #selected;

  /** While `show` is at work, Terra Draw's events are not the user's. */
  #isFollowing = false;

  /**
   * @param {maplibre.Map} gl
   * @param {Listener} listener
   */
  constructor(gl, listener) {
    let lastId = 0;
    this.gl = gl;
    this.adapter = new TurnedAdapter({
      map: gl,
      coordinatePrecision: DECIMALS,
      minPixelDragDistance: SLIP,
      minPixelDragDistanceSelecting: SLIP,
      ignoreMismatchedPointerEvents: true,
    });
    this.draw = new terra.TerraDraw({
      adapter: this.adapter,
      modes: [createSelectMode(), ...TOOLS.map(createMode)],
      idStrategy: { isValidId: () => true, getId: () => ++lastId },
      undoRedo: { modeLevel: new terra.TerraDrawModeUndoRedo() },
    });
    this.draw.start();
    this.draw.on("select", (id) => this.#isFollowing || listener.picked(String(id)));
    this.draw.on("deselect", () => this.#isFollowing || listener.picked(undefined));
    this.draw.on("finish", (id, { mode, action }) => {
      const { geometry } = /** @type {terra.GeoJSONStoreFeatures} */ (this.draw.getSnapshotFeature(id));
      const places = outlineOf(geometry.type, geometry.coordinates).map(this.adapter.toMap);
      const tool = TOOLS.find(({ name }) => name === mode);
      if (tool) {
        this.draw.removeFeatures([id]);
        if (geometry.type !== "LineString" || places.length > 1) {
          listener.drawn(tool, places); // Terra Draw finishes even a line of one point
        }
      } else {
        this.#moved = String(id);
        listener.moved(this.#moved, places, action === "dragFeature");
      }
    });
    gl.doubleClickZoom.disable(); // a double click ends a line
  }

  /** Whether a line or a polygon is under way. */
  get isDrawing() {
    return this.draw.getModeState() === "drawing";
  }

  /** Ends what is under way, if it has enough points. Terra Draw has only a key for that. */
  finish() {
    this.gl.getCanvas().dispatchEvent(new KeyboardEvent("keyup", { key: "Enter" }));
  }

  /**
   * @param {Shape[]} shapes
   * @param {{tool?: Tool, selected?: string, wraps: boolean}} state
   */
  show(shapes, { tool, selected, wraps }) {
    const { draw, adapter } = this;
    const nearest = wraps ? 90 * Math.round(this.gl.getCenter().lng / 90) : 0;
    const meridian = this.isDrawing ? adapter.meridian : nearest;
    this.#isFollowing = true;
    if (draw.getMode() !== (tool?.name ?? SELECT)) {
      draw.setMode(tool?.name ?? SELECT);
    }
    if (shapes !== this.#shapes || meridian !== adapter.meridian || wraps !== adapter.wraps) {
      Object.assign(adapter, { meridian, wraps });
      this.#give(shapes);
    }
    const shown = shapes.find(({ id }) => id === selected && !tool && draw.hasFeature(id));
    if (shown) {
      draw.selectFeature(shown.id);
    } else if (!tool && this.#selected && draw.hasFeature(this.#selected)) {
      draw.deselectFeature(this.#selected);
    }
    this.#selected = shown?.id;
    this.#moved = undefined;
    this.#isFollowing = false;
  }

  /**
   * Replaces only those that differ.
   * @param {Shape[]} shapes
   */
  #give(shapes) {
    const { draw, adapter } = this;
    /** @type {any[]} */
    const features = shapes.flatMap(({ id, tool, places }) => {
      const geometry = tool && { type: tool.geometry, coordinates: coordinatesOf(tool.geometry, adapter.fromMap(places)) };
      return tool ? { type: "Feature", id, properties: { mode: tool.name }, geometry } : [];
    });
    const wanted = new Map(features.map((feature) => [feature.id, JSON.stringify(feature)]));
    const differs = (/** @type {string} */ id) => id !== this.#moved && wanted.get(id) !== this.#given.get(id);
    draw.removeFeatures([...this.#given.keys()].filter((id) => differs(id) && draw.hasFeature(id)));
    draw.addFeatures(features.filter(({ id }) => differs(id)));
    this.#given = wanted;
    this.#shapes = shapes;
  }
}
