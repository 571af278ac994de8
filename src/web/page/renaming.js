// In the editor, a click on a name opens a field for another, which is saved in a feature.

import { showsNames } from "./annotations.js";
import { create } from "./dom.js";
import { getEntries } from "./gazetteer.js";
import { TOOLS } from "./kinds.js";
import { changeDetector } from "./store.js";

/** @import { Shape } from "./features.js" */
/** @import { Tool } from "./kinds.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */
/** @import { Workshop } from "./workshop.js" */

/** @typedef {{id: number, kind: string, name: string}} Name as the map shows it */

const LABEL = /** @type {Tool} */ (TOOLS.find(({ kind }) => kind === "label"));

/**
 * @param {maplibre.MapMouseEvent} event
 * @returns {Name | undefined}
 */
export function nameUnder({ target: gl, point }) {
  const layers = gl.getLayersOrder().filter((id) => showsNames({ id }));
  const [feature] = gl.queryRenderedFeatures(point, { layers });
  const { id, name, kind = feature?.sourceLayer?.replace("waterway", "river") } = feature?.properties ?? {};
  return name && { id, kind, name };
}

/**
 * Whether a feature is where a name comes from. A label may give the same name to a place of another kind.
 * @param {Shape} shape
 * @param {Name} name
 */
function gives({ properties }, { name, kind }) {
  return properties.name === name && (properties.of ?? kind) === kind;
}

export class RenamingForm {
  #field = create("input", { type: "text", dir: "auto", autocomplete: "off", enterKeyHint: "done" });
  #nameChanged = changeDetector();

  /**
   * @param {Store} store
   * @param {Workshop} workshop
   */
  constructor(store, workshop) {
    const close = () => store.update({ renaming: undefined });
    this.store = store;
    this.workshop = workshop;
    this.element = create(
      "form",
      { id: "editor-renaming", className: "row" },
      create("label", {}, "New name", this.#field),
      create("button", { className: "primary" }, "Rename"),
      create("button", { type: "button", onclick: close }, "Cancel"),
    );
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#rename(store.state, this.#field.value.trim()).catch(({ message }) => store.update({ message }));
      close();
    };
  }

  /**
   * @param {State} state
   * @param {string} name if it is empty, the made-up one comes back
   */
  async #rename({ renaming: old, scene }, name) {
    const { draft, features } = this.workshop;
    if (!old || !scene || !features || name === old.name) {
      return;
    }
    const shape = features.shapes.findLast((shape) => gives(shape, old));
    if (shape?.tool === LABEL && !name) {
      features.remove(shape);
    } else if (shape) {
      features.setProperty(shape, "name", name || undefined);
    } else if (name) {
      const entry = (await getEntries(scene, { q: old.name })).find(({ id }) => id === old.id);
      if (!entry) {
        throw new Error(`${old.name} can't be renamed here. If the base names it, edit the base.`);
      }
      // The draft may have changed meanwhile, or another may be open.
      if (this.workshop.draft === draft) {
        this.workshop.features?.add(LABEL, [entry.geometry.coordinates], { name, of: entry.properties.kind });
      }
    }
  }

  /** @param {State} state */
  show({ renaming }) {
    this.element.hidden = !renaming;
    if (this.#nameChanged(renaming) && renaming) {
      this.#field.value = renaming.name;
      this.#field.focus();
      this.#field.select();
    }
  }
}
