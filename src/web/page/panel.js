// The panel: pickers, controls, and the place where each of the server's errors belongs.

import { MAP_CHOOSES } from "./address.js";
import { hasEffect } from "./catalog.js";
import { createControls } from "./controls.js";
import { find, setText } from "./dom.js";
import { createLayerPicker, createWorldPicker } from "./pickers.js";

/** @import { Catalog } from "./catalog.js" */
/** @import { Problem, Query } from "./server.js" */

export class Panel {
  /**
   * @param {Catalog} catalog
   * @param {(changes: Query) => void} change
   * @param {(name: string) => void} pickWorld
   */
  constructor({ parameters, worlds }, change, pickWorld) {
    const offered = parameters.filter(({ name }) => !MAP_CHOOSES.includes(name));
    const [world, layer] = ["world", "layer"].flatMap((wanted) =>
      offered.filter(({ name }) => name === wanted),
    );
    const others = offered.filter((parameter) => parameter !== world && parameter !== layer);
    this.worlds = worlds;
    this.controls = [
      createWorldPicker(world, worlds, pickWorld),
      createLayerPicker(layer, (value) => change({ layer: value })),
      ...createControls(others, change),
    ];

    const fold = find("#fold", HTMLButtonElement);
    fold.onclick = () => (fold.ariaExpanded = String(fold.ariaExpanded !== "true"));
  }

  /**
   * Whether a control in view lets the user mend a parameter.
   * @param {string | undefined} name
   * @param {Query} values
   */
  offers(name, values) {
    return this.controls.some(
      ({ parameter }) => parameter.name === name && hasEffect(parameter, values),
    );
  }

  /**
   * @param {Query} query
   * @param {Query} values
   * @param {Problem} [problem]
   */
  show(query, values, problem) {
    const world = this.worlds.find(({ name }) => name === (query.world ?? ""));
    setText(find("#world-description", HTMLElement), world?.description ?? "");
    document.title = world ? `${world.title || world.name} · noisetile` : "noisetile";
    if (this.offers(problem?.parameter, values)) {
      find("#fold", HTMLElement).ariaExpanded = "true";
    }
    for (const control of this.controls) {
      control.show(query, values, problem);
    }
  }
}
