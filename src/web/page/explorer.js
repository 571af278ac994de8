// The page's state, and the one loop that brings the screen up to date with it.

import { addressOf, readCamera, readQuery } from "./address.js";
import { PLAIN_NOISE } from "./catalog.js";
import { find, setText } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Panel } from "./panel.js";
import { describeScene } from "./scene.js";
import { Problem } from "./server.js";
import { Timeline } from "./timeline.js";

/** @import { Catalog, View } from "./catalog.js" */
/** @import { TerrainMap } from "./map.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Query } from "./server.js" */

/** Browsers refuse a page that rewrites its address more often than this. */
const ADDRESS_INTERVAL_MS = 400;

/** @param {string} text */
export function showNotice(text) {
  setText(find("#notice", HTMLElement), text);
}

export class Explorer {
  /** @type {Scene | undefined} the last one that the server accepted */
  scene;

  /** @type {View | undefined} where to go once the next scene's surface is known */
  #destination;

  #stale = false;
  #drawing = false;
  #addressIsDue = false;

  /**
   * @param {TerrainMap} map
   * @param {Catalog} catalog
   */
  constructor(map, catalog) {
    this.map = map;
    this.catalog = catalog;
    this.query = readQuery(catalog.parameters);
    this.solid = false;
    this.panel = new Panel(catalog, this.change.bind(this), this.#pickWorld.bind(this));
    this.timeline = new Timeline((time) => this.change({ time }));
    this.inspector = new Inspector(map);

    map.onError = (error) => this.report(error);
    map.onRetry = () => this.redraw();
    map.gl.on("dragstart", () => showNotice(""));
    map.gl.on("moveend", () => (this.solid ? this.redraw() : this.#writeAddress()));
    map.gl.on("dataloading", () => (map.element.ariaBusy = "true"));
    map.gl.on("idle", () => (map.element.ariaBusy = String(this.#drawing)));
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  get world() {
    return this.catalog.worlds.find(({ name }) => name === this.query.world) ?? PLAIN_NOISE;
  }

  get address() {
    return addressOf(this.query, this.#destination ?? this.map.view, this.solid);
  }

  /** @param {Query} changes an empty value restores the default */
  change(changes) {
    const entries = Object.entries({ ...this.query, ...changes });
    this.query = Object.fromEntries(entries.filter(([name, value]) => value || !(name in changes)));
    showNotice("");
    this.redraw();
  }

  /** Goes to the world's opening view. */
  goHome() {
    const { view } = this.world;
    this.#goTo({ view: this.map.fit(view), solid: view.pitch > 0 });
  }

  /** Changes that come while a scene loads are drawn together after it, so none queue up. */
  async redraw() {
    this.#stale = true;
    this.#writeAddress();
    if (this.#drawing) {
      return;
    }
    this.#drawing = true;
    this.map.element.ariaBusy = "true";
    await Promise.resolve(); // for the rest of this event's changes
    while (this.#stale) {
      this.#stale = false;
      await this.#draw().catch((error) => this.#stale || this.report(error));
    }
    this.#drawing = false;
    this.map.gl.triggerRepaint();
  }

  /**
   * Shows an error beside its control, or else over the map.
   * @param {Error} error
   */
  report(error) {
    const problem = error instanceof Problem ? error : new Problem(error.message);
    const { parameter = "" } = problem;
    const values = this.#expectedValues();
    this.timeline.play(false);
    this.panel.show(this.query, values, problem);
    if (this.panel.offers(parameter, values)) {
      return;
    }
    if (parameter in this.query) {
      // It came with the address, and no control can take it back.
      this.change({ [parameter]: "" });
      showNotice(`Left out: ${problem.message}`);
    } else {
      showNotice(problem.message);
    }
  }

  async #draw() {
    const { map, query } = this;
    const destination = this.#destination;
    find("#solid", HTMLElement).ariaPressed = String(this.solid);

    const scene = await describeScene(query, destination ?? map.view, this.solid);
    await map.loaded();
    this.scene = scene;
    map.setSurface(scene, this.world.atmosphere);
    if (destination && destination === this.#destination) {
      this.#destination = undefined;
      map.view = destination;
    }
    map.show(scene);
    this.panel.show(this.query, scene.picture.values);
    this.timeline.show(Number(this.query.time ?? 0), Number(scene.picture.values.loop));
    await Promise.all([map.loaded(), this.inspector.follow(query)]);
    this.timeline.step();
  }

  /** Every parameter's value, as far as the page can tell when the server refuses the query. */
  #expectedValues() {
    const defaults = this.catalog.parameters.map(({ name, fallback }) => [name, fallback]);
    const accepted = this.scene?.picture.values;
    return { ...Object.fromEntries(defaults), ...accepted, world: "", ...this.query };
  }

  /**
   * A world brings its own fractals, surface and elevations.
   * @param {string} name
   */
  #pickWorld(name) {
    const replaced = this.catalog.parameters.filter(({ replacedByWorld }) => replacedByWorld);
    const names = [...replaced.map(({ name }) => name), "surface", "elevation", "bump", "_rev"];
    this.inspector.close();
    this.change({ ...Object.fromEntries(names.map((name) => [name, ""])), world: name });
    this.goHome();
  }

  #followAddress() {
    const camera = readCamera();
    if (camera) {
      this.#goTo(camera);
    } else {
      this.goHome();
    }
  }

  /** @param {{view: View, solid: boolean}} camera */
  #goTo({ view, solid }) {
    this.#destination = view;
    this.solid = solid;
    this.redraw();
  }

  #writeAddress() {
    if (this.#addressIsDue) {
      return;
    }
    this.#addressIsDue = true;
    setTimeout(() => {
      this.#addressIsDue = false;
      history.replaceState(null, "", this.address);
    }, ADDRESS_INTERVAL_MS);
  }
}
