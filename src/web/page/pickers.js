// The world and layer pickers: groups of radio buttons.

import { create, find, setText } from "./dom.js";
import { tileAt } from "./mercator.js";
import { tileUrl } from "./server.js";

/** @import { Parameter, World } from "./catalog.js" */
/** @import { Problem, Query } from "./server.js" */

class Picker {
  /**
   * @param {Parameter} parameter
   * @param {[value: string, ...content: (Node | string)[]][]} options
   * @param {(value: string) => void} pick
   */
  constructor(parameter, options, pick) {
    const { name } = parameter;
    this.parameter = parameter;
    this.message = find(`#${name}-picker .problem`, HTMLElement);
    this.radios = options.map(([value, ...content]) => {
      const radio = create("input", { type: "radio", name, value, onchange: () => pick(value) });
      find(`#${name}s`, HTMLElement).append(create("label", {}, radio, ...content));
      return radio;
    });
  }

  /**
   * @param {Query} query
   * @param {Query} _values
   * @param {Problem} [problem]
   */
  show(query, _values, problem) {
    const { name } = this.parameter;
    for (const radio of this.radios) {
      radio.checked = radio.value === (query[name] ?? "");
    }
    setText(this.message, problem?.parameter === name ? problem.message : "");
  }
}

/** @param {World} world */
function createThumbnail({ name, view }) {
  const tile = tileAt({ lng: view.lon, lat: view.lat }, Math.max(0, Math.floor(view.zoom) - 1));
  const src = tileUrl(tile, { world: name, layer: "relief", size: "192" });
  return create("img", { loading: "lazy", alt: "", src });
}

/**
 * @param {Parameter} parameter
 * @param {World[]} worlds
 * @param {(name: string) => void} pick
 */
export function createWorldPicker(parameter, worlds, pick) {
  return new Picker(
    parameter,
    worlds.map((world) => [world.name, createThumbnail(world), world.title || world.name]),
    pick,
  );
}

/**
 * @param {Parameter} parameter
 * @param {(layer: string) => void} pick
 */
export function createLayerPicker(parameter, pick) {
  const first = ["relief", "hillshade"];
  const layers = new Set([...first, ...(parameter.choices ?? [])]);
  return new Picker(
    parameter,
    [...layers].map((layer) => [layer, layer]),
    pick,
  );
}
