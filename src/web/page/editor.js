// The editor's card, and what its controls and keys do. Only `noisetile edit` has the page load it.

import { create, find, setText, showList } from "./dom.js";
import { FoundingForm } from "./founding.js";
import { TOOLS } from "./kinds.js";
import { showProperties } from "./properties.js";
import { RenamingForm, nameUnder } from "./renaming.js";
import { bindSavedKnobs } from "./saved-knobs.js";
import { showTroubles } from "./saving.js";
import { Sketch } from "./sketch.js";
import { edit } from "./state.js";
import { changeDetector } from "./store.js";
import { Workshop } from "./workshop.js";

/** @import { Shape } from "./features.js" */
/** @import { Tool } from "./kinds.js" */
/** @import * as maplibre from "./maplibre-gl.mjs" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

/** @type {Shape[]} */
const NO_SHAPES = [];

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function createButton(label, onclick) {
  return create("button", { onclick }, label);
}

/** @param {Tool} tool */
function instructionsFor({ geometry, what }) {
  const how = { Point: "on", LineString: "along", Polygon: "around" }[geometry];
  return `Click or tap ${how} ${what}${geometry === "Point" ? "" : ", then Finish"}.`;
}

/** @param {Shape} shape */
function titleOf({ index, properties: { kind, name } }) {
  return `${index + 1}. ${kind ?? "no kind"} ${name ?? ""}`.trim();
}

class Editor {
  #troubles = create("div", { role: "alert" });
  #hint = create("p", { id: "editor-hint" });
  #fields = create("div", { id: "editor-fields" });
  #finish = createButton("Finish", () => this.sketch.finish());
  #delete = createButton("Delete", () => this.#deleteSelected());
  #tools = TOOLS.map((tool) => createButton(tool.name, () => this.#pickTool(tool)));
  #undo = createButton("Undo", () => this.#step("undo"));
  #redo = createButton("Redo", () => this.#step("redo"));
  #list = create("select", { ariaLabel: "Features", onchange: () => this.#goTo(this.#list.value) });
  #isPressForTool = false;
  #listChanged = changeDetector();
  #status = create("span", { id: "editor-status", className: "hint", role: "status" });
  #another = createButton("New…", () => this.store.update({ founding: true, tool: undefined, selected: undefined }));
  #selection = create("div", { className: "row" }, this.#hint, this.#fields, this.#finish, this.#delete);
  #bench = create(
    "div",
    {},
    this.#selection,
    create("div", { id: "editor-tools" }, ...this.#tools),
    create("div", { className: "row" }, this.#undo, this.#redo, this.#list, this.#another, this.#status),
  );

  /**
   * @param {Store} store
   * @param {maplibre.Map} gl
   */
  constructor(store, gl) {
    const workshop = new Workshop(store);
    this.store = store;
    this.gl = gl;
    this.workshop = workshop;
    this.form = new FoundingForm(store);
    this.renamingForm = new RenamingForm(store, workshop);
    this.#bench.prepend(this.renamingForm.element);
    this.sketch = new Sketch(gl, {
      drawn: (tool, places) => store.update({ tool: undefined, selected: workshop.features?.add(tool, places) }),
      moved: (id, places, isWhole) => {
        const shape = this.#shapeWith(id);
        return shape && workshop.features?.reshape(shape, places, isWhole);
      },
      picked: (selected) => store.update({ selected }),
    });
    this.sketch.draw.on("history", () => store.update({}));
    gl.getCanvas().addEventListener("pointerdown", () => (this.#isPressForTool = Boolean(store.state.tool)));
    gl.on("click", (click) => this.#renameUnder(click));
    this.#finish.className = "primary";
    this.#another.ariaLabel = "New world";
    this.#tools.forEach((button, i) => button.style.setProperty("--swatch", TOOLS[i].colour));
    this.element = create("section", { id: "editor", ariaLabel: "Editor" }, this.#troubles, this.form.element, this.#bench);
  }

  /** @param {string | undefined} wanted */
  #shapeWith(wanted = this.store.state.selected) {
    return this.workshop.features?.shapes.find(({ id }) => id === wanted);
  }

  /**
   * What was under way is kept, if it can be. A second press puts the tool down.
   * @param {Tool} tool
   */
  #pickTool(tool) {
    const isHeld = this.store.state.tool === tool;
    this.sketch.finish();
    this.store.update({ tool: isHeld ? undefined : tool, selected: undefined, renaming: undefined });
  }

  /**
   * A name comes before the line or area that it lies on, but not before a point.
   * @param {maplibre.MapMouseEvent} click
   */
  #renameUnder(click) {
    const isTaken = this.#isPressForTool || this.#shapeWith()?.tool?.geometry === "Point";
    const renaming = this.workshop.features && !isTaken ? nameUnder(click) : undefined;
    this.store.update({ renaming, ...(renaming && { selected: undefined }) });
  }

  #deleteSelected() {
    const shape = this.#shapeWith();
    if (shape) {
      this.workshop.features?.remove(shape);
      this.store.update({ selected: undefined });
    }
  }

  /**
   * Within a line that is under way, a step is one point.
   * @param {"undo" | "redo"} direction
   */
  #step(direction) {
    const { store, workshop } = this;
    if (this.sketch.isDrawing) {
      this.sketch.draw[direction]();
      return;
    }
    const count = workshop.features?.shapes.length;
    workshop.draft?.[direction]();
    if (workshop.features?.shapes.length !== count) {
      store.update({ selected: undefined }); // its id may now be another's
    }
    if (store.state.query.knobs) {
      store.update(edit({ knobs: "" })); // or it would hide the file's value
    }
  }

  /** @param {string} id */
  #goTo(id) {
    const [place] = this.#shapeWith(id)?.places ?? [];
    this.store.update({ selected: id || undefined, tool: undefined, renaming: undefined });
    if (place) {
      this.gl.easeTo({ center: [place[0], place[1]] });
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toLowerCase();
    if (event.target instanceof Element && event.target.closest("input[type=text], dialog")) {
      return;
    }
    if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key)) {
      event.preventDefault();
      this.#step(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (["delete", "backspace"].includes(key)) {
      this.#deleteSelected();
    } else if (key === "escape") {
      this.store.update({ tool: undefined, selected: undefined });
    }
  }

  /** @param {State} state */
  #hintFor({ tool, query, labels, scene }) {
    const { draft, features } = this.workshop;
    if (!features) {
      return draft?.isLoaded ? `To draw, first mend ${draft.file} or its GeoJSON in a text editor.` : "Opening…";
    }
    if (tool) {
      return instructionsFor(tool);
    }
    if (query.seed) {
      return `World files hold no seed. To get this terrain elsewhere, ask for seed=${query.seed}.`;
    }
    if (labels || scene?.atlas) {
      return "Pick a tool, a shape to move or change, or a name to rename.";
    }
    return features.shapes.length > 0 ? "Pick a tool, or a shape to move or change." : "Zoom in on a place, then pick what to draw.";
  }

  /** @param {State} state */
  show(state) {
    const { draft, features, unsaved } = this.workshop;
    const tool = features && state.tool;
    const shapes = features?.shapes ?? NO_SHAPES;
    const shape = this.#shapeWith();
    this.sketch.show(shapes, { tool, selected: shape?.id, wraps: Boolean(state.scene?.wraps) });
    const { isDrawing } = this.sketch;

    showTroubles(this.#troubles, [...new Set([draft ?? [], unsaved].flat())]);
    this.form.show(state);
    this.#bench.hidden = !draft || Boolean(state.founding);
    this.form.element.hidden = !this.#bench.hidden;

    this.renamingForm.show(state);
    this.#selection.hidden = Boolean(state.renaming);
    setText(this.#hint, shape ? "" : this.#hintFor(state));
    showProperties(this.#fields, shape, (property, value) => {
      const current = this.#shapeWith();
      return current && this.workshop.features?.setProperty(current, property, value);
    });
    this.#finish.hidden = !tool || tool.geometry === "Point";
    this.#delete.hidden = !shape;
    this.#tools.forEach((button, i) => Object.assign(button, { disabled: !features, ariaPressed: String(TOOLS[i] === tool) }));
    this.#undo.disabled = !isDrawing && !draft?.past.length;
    this.#redo.disabled = isDrawing ? !this.sketch.draw.canRedo() : !draft?.future.length;
    if (this.#listChanged(shapes, shape)) {
      const options = [["", `Features (${shapes.length})`], ...shapes.map((shape) => [shape.id, titleOf(shape)])];
      showList(this.#list, options, ([value, title]) => create("option", { value }, title));
      this.#list.value = shape?.id ?? "";
    }
    setText(this.#status, draft?.isSaved ? "Saved" : draft?.trouble ? "Not saved" : "Saving…");

    if (state.pin && (tool || shape || state.renaming)) {
      this.store.update({ pin: undefined }); // that click was for the editor
    }
  }
}

/**
 * @param {Store} store
 * @param {maplibre.Map} gl
 */
export function bindEditor(store, gl) {
  const editor = new Editor(store, gl);
  document.head.append(create("link", { rel: "stylesheet", href: "assets/editor.css" }));
  find("#foot", HTMLElement).append(editor.element);
  bindSavedKnobs(store, editor.workshop);
  store.subscribe((state) => editor.show(state));
  addEventListener("keydown", (event) => editor.press(event));

  // A tap does not end the edit in a field before it acts, and may take the field away.
  addEventListener("pointerdown", ({ target }) => {
    const field = editor.element.querySelector("#editor-fields input:focus");
    if (field instanceof HTMLElement && field !== target) {
      field.blur();
    }
  });
}
