// The map follows the state's scene and destination, and reports where its camera comes to rest.

import { annotate } from "./annotations.js";
import { MAX_PITCH, SOLID_PITCH, fitView, latitudeClearOfCaps, openingView } from "./camera.js";
import { find } from "./dom.js";
import * as maplibre from "./maplibre-gl.mjs";
import { MAX_LATITUDE, RADIANS_PER_DEGREE, clamp } from "./mercator.js";
import { Painter } from "./painter.js";
import { PLANE } from "./plane.js";
import { isSettled } from "./state.js";
import { changeDetector } from "./store.js";
import { styleOf } from "./style.js";
import { mercatorExaggeration } from "./measurements.js";
import { viewOfChosen } from "./visit.js";

/** @import { View } from "./camera.js" */
/** @import { Measurements } from "./measurements.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Destination, State } from "./state.js" */
/** @import { Store } from "./store.js" */
/** @import { Style } from "./style.js" */

const FLIGHT_MS = 4000;

/** A camera that was lifted to the surface sees little else, so it swings up by this much more. */
const CLEARANCE_DEGREES = 15;

/** Further out, a globe is seen against space. */
const HAZE_ZOOM = 5;

/** Resolves once the map can be drawn on. */
export async function createMap() {
  const gl = new maplibre.Map({
    container: find("#map", HTMLElement),
    style: { version: 8, sources: {}, layers: [] },
    canvasContextAttributes: { antialias: true },
    attributionControl: false,
    maxPitch: MAX_PITCH,
    locale: { "Map.Title": "Map. Arrow keys pan, plus and minus zoom, Enter measures." },
  });
  find("#compass", HTMLElement).append(new maplibre.NavigationControl({ visualizePitch: true }).onAdd(gl));
  await gl.once("style.load");
  return gl;
}

/** @param {maplibre.Map} gl */
export function sizeOf(gl) {
  const { clientWidth, clientHeight } = gl.getContainer();
  return { width: clientWidth, height: clientHeight };
}

/**
 * @param {maplibre.Map} gl
 * @returns {View}
 */
export function viewOf(gl) {
  const center = gl.getCenter();
  // Wrapping would move a plane's western edge to its eastern one.
  const { lng, lat } = Math.abs(center.lng) > 180 ? center.wrap() : center;
  return { lon: lng, lat, zoom: gl.getZoom(), pitch: gl.getPitch(), bearing: gl.getBearing() };
}

/** @param {Measurements | undefined} measurements */
function exaggerationOf(measurements) {
  return measurements?.scene.wraps ? mercatorExaggeration(measurements) : measurements?.exaggeration;
}

/**
 * All that the page's own maps draw.
 * @param {Scene} scene
 * @param {Measurements | undefined} measurements
 * @returns {Style}
 */
export function mapStyleOf(scene, measurements) {
  const style = annotate(styleOf(scene, { exaggeration: exaggerationOf(measurements), bump: measurements?.bump }), scene);
  // Only MapLibre's own projections can wrap.
  return scene.wraps ? style : { ...style, projection: { type: PLANE } };
}

/**
 * Sets the camera's limits for a surface. MapLibre's own follow the projection that it last drew,
 * which would bend a jump from close ground out to the whole globe, and never let all of a plane
 * into a window that isn't square.
 * @param {maplibre.Map} gl
 * @param {Scene} scene
 */
function limitCamera(gl, { globe, wraps }) {
  // Read here: during a gesture, the map's getters call the constraint.
  const [minZoom, maxZoom] = [gl.getMinZoom(), gl.getMaxZoom()];
  /** @type {maplibre.TransformConstrainFunction} */
  const keepOnGlobe = (center, zoom) => {
    const lat = clamp(center.lat, -MAX_LATITUDE, MAX_LATITUDE);
    // A globe of one size has a lower zoom the nearer its centre is to a pole.
    const least = minZoom + Math.log2(Math.cos(lat * RADIANS_PER_DEGREE));
    return {
      center: new maplibre.LngLat(center.lng, lat),
      zoom: clamp(zoom, least, maxZoom),
    };
  };
  /** @type {maplibre.TransformConstrainFunction} */
  const keepOnPlane = ({ lng, lat }, zoom) => ({
    center: new maplibre.LngLat(
      wraps ? lng : clamp(lng, -180, 180),
      clamp(lat, -MAX_LATITUDE, MAX_LATITUDE),
    ),
    zoom: clamp(zoom, minZoom, maxZoom),
  });
  /** @type {maplibre.CameraUpdateTransformFunction} */
  const avoidCaps = ({ center, zoom, pitch, bearing }) => {
    const view = { lon: center.lng, lat: center.lat, zoom, pitch, bearing };
    return { center: new maplibre.LngLat(view.lon, latitudeClearOfCaps(view, sizeOf(gl))) };
  };
  gl.setTransformCameraUpdate(globe ? avoidCaps : null);
  gl.setTransformConstrain(globe ? keepOnGlobe : keepOnPlane);
  gl.setRenderWorldCopies(wraps);
}

export class TerrainMap {
  /** @type {Scene | undefined} the one being drawn */
  #scene;

  /** @type {Destination | undefined} the last one that the camera set out for */
  #destination;

  #styleChanged = changeDetector();
  #surfaceChanged = changeDetector();
  #isIdle = false;
  #hasNewGround = false;

  /**
   * @param {Store} store
   * @param {maplibre.Map} gl
   */
  constructor(store, gl) {
    this.store = store;
    this.gl = gl;
    this.painter = new Painter(gl);

    gl.on("dragstart", () => store.update({ message: undefined }));
    gl.on("move", () => this.#showHaze());
    gl.on("moveend", () => this.#reportView());
    gl.on("render", () => this.#reportDrawn());
    gl.on("render", () => this.#keepAboveGround());
    gl.on("terrain", () => (this.#hasNewGround = true));
    gl.on("sourcedata", ({ sourceId }) => (this.#hasNewGround ||= sourceId === gl.getTerrain()?.source));
    gl.on("movestart", () => this.#setIdle(false));
    gl.on("dataloading", () => this.#setIdle(false));
    gl.on("idle", () => this.#setIdle(true));
    gl.on("error", ({ error }) => {
      store.update({ message: error.message, playing: false });
      gl.triggerRepaint(); // a failed tile causes no frame, though it may be the last one due
    });
    store.subscribe((state) => this.#follow(state));
  }

  /** @param {State} state */
  #follow({ scene, measurements, destination, step, drawn }) {
    if (scene?.world.name !== this.#scene?.world.name) {
      this.painter.clear();
    }
    // The frames of one gesture wait for each other, so that each is seen whole and none queue up.
    if (scene?.request.step !== this.#scene?.request.step || drawn === this.#scene) {
      this.#scene = scene;
    }
    if (this.#scene && this.#styleChanged(this.#scene, exaggerationOf(measurements), measurements?.bump)) {
      this.#draw(this.#scene, measurements);
    }
    if (destination && destination !== this.#destination && scene?.request.step === step) {
      this.#setOut(destination, scene);
    }
    this.#showProgress();
  }

  /**
   * @param {Scene} scene
   * @param {Measurements | undefined} measurements
   */
  #draw(scene, measurements) {
    this.painter.draw(mapStyleOf(scene, measurements));
    if (this.#surfaceChanged(scene.globe, scene.wraps)) {
      limitCamera(this.gl, scene);
    }
    this.gl.triggerRepaint();
    this.#isIdle = false;
    this.#showHaze();
  }

  /**
   * @param {Destination} destination
   * @param {Scene} scene
   */
  #setOut(destination, scene) {
    const { gl } = this;
    const size = sizeOf(gl);
    const { lon, lat, ...rest } = destination.view ?? viewOfChosen(scene, size) ?? fitView(openingView(scene.world), size);
    const camera = { center: { lon, lat }, ...rest };
    gl.stop(); // first, so that the end of an earlier move isn't taken for the arrival
    this.#destination = destination;
    const motions = {
      jump: () => gl.jumpTo(camera),
      tilt: () => gl.easeTo({ pitch: scene.request.solid ? SOLID_PITCH : 0 }),
      fly: () => gl.flyTo({ ...camera, duration: FLIGHT_MS }),
    };
    motions[destination.motion]();
  }

  /** A move over the old scene doesn't count while the camera waits to set out for a new one. */
  #reportView() {
    const { destination } = this.store.state;
    if (!destination || destination === this.#destination) {
      this.store.update({ view: viewOf(this.gl), destination: undefined });
    }
  }

  /**
   * MapLibre lifts a moving camera out of the ground, but not one that the ground rises around.
   * Setting a limit again has it check, and report a move only if it makes one.
   */
  #keepAboveGround() {
    const { gl } = this;
    const source = gl.getTerrain()?.source;
    if (this.#hasNewGround && source && gl.isSourceLoaded(source) && !gl.isMoving()) {
      this.#hasNewGround = false;
      const pitch = gl.getPitch();
      if (gl.setMaxPitch(MAX_PITCH).getPitch() < pitch) {
        gl.setPitch(Math.max(gl.getPitch() - CLEARANCE_DEGREES, 0));
      }
    }
  }

  #reportDrawn() {
    if (this.store.state.drawn !== this.#scene && this.painter.isLoaded) {
      this.store.update({ drawn: this.#scene });
    }
  }

  /** @param {boolean} isIdle */
  #setIdle(isIdle) {
    this.#isIdle = isIdle;
    this.#showProgress();
  }

  /** A picture that is out of date, and will stay so for a while, is dimmed. */
  #showProgress() {
    const { state } = this.store;
    const element = this.gl.getContainer();
    const isBehind = !isSettled(state) || state.drawn !== state.scene;
    element.ariaBusy = String(!state.failure && (isBehind || !this.#isIdle));
    element.classList.toggle("stale", isBehind && Boolean(state.failure ?? state.outage));
  }

  /** Low ground and the map's edges end short of the sky. Haze behind the canvas fills the gap. */
  #showHaze() {
    const { gl } = this;
    const isClose = !this.#scene?.globe || gl.getZoom() >= HAZE_ZOOM;
    const haze = isClose && gl.getPitch() > 0 ? gl.getSky()?.["horizon-color"] : undefined;
    gl.getContainer().style.backgroundColor = String(haze ?? "");
  }
}
