// The world and layer pickers: groups of radio buttons.

import { DEFAULT_LAYER } from "./address.js";
import { create, find, setText } from "./dom.js";
import { tileAt } from "./mercator.js";
import { tileUrl } from "./query.js";
import { edit, pickWorld } from "./state.js";

/** @import { Parameter, World } from "./catalog.js" */
/** @import { Setting } from "./controls.js" */
/** @import { Store } from "./store.js" */

class Picker {
  /**
   * @param {Parameter} parameter
   * @param {[value: string, ...content: (Node | string)[]][]} options
   * @param {(value: string) => void} pick
   */
  constructor(parameter, options, pick) {
    const { name } = parameter;
    this.parameter = parameter;
    this.element = find(`#${name}-picker`, HTMLElement);
    this.reason = find(`#${name}-picker .problem`, HTMLElement);
    this.radios = options.map(([value, ...content]) => {
      const radio = create("input", { type: "radio", name, value, onchange: () => pick(value) });
      find(`#${name}s`, HTMLElement).append(create("label", {}, radio, ...content));
      return radio;
    });
  }

  /** @param {Setting} setting */
  show({ typed, refusal }) {
    for (const radio of this.radios) {
      radio.checked = radio.value === typed;
    }
    setText(this.reason, refusal);
  }
}

/** @param {World} world */
function createThumbnail({ name, view }) {
  const tile = tileAt(view, Math.max(0, Math.floor(view.zoom) - 1));
  const src = tileUrl(tile, { world: name, layer: DEFAULT_LAYER, size: "192" });
  return create("img", { loading: "lazy", alt: "", src });
}

/**
 * @param {Store} store
 * @param {Parameter} parameter
 */
function createWorldPicker(store, parameter) {
  const { worlds } = store.state.catalog;
  return new Picker(
    parameter,
    worlds.map((world) => [world.name, createThumbnail(world), world.title || world.name]),
    (name) => store.update(pickWorld(name)),
  );
}

/**
 * @param {Store} store
 * @param {Parameter} parameter
 */
function createLayerPicker(store, parameter) {
  const layers = new Set([DEFAULT_LAYER, "hillshade", ...(parameter.choices ?? [])]);
  return new Picker(
    parameter,
    [...layers].map((layer) => [layer, layer]),
    (layer) => store.update(edit({ layer })),
  );
}

/** The parameters that have a picker in place of a plain control. */
export const PICKERS = new Map([
  ["world", createWorldPicker],
  ["layer", createLayerPicker],
]);
