// One control for each parameter that the server describes.

import { hasEffect } from "./catalog.js";
import { create, find, setText } from "./dom.js";
import { Slider } from "./slider.js";

/** @import { Parameter } from "./catalog.js" */
/** @import { Problem, Query } from "./server.js" */

/** @param {Parameter} parameter */
function createField({ name, choices, fallback }) {
  const id = `parameter-${name}`;
  if (choices) {
    return create("select", { id }, ...choices.map((choice) => new Option(choice)));
  }
  return create("input", {
    id,
    type: "text",
    placeholder: fallback,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
}

class Control {
  /**
   * @param {Parameter} parameter
   * @param {(changes: Query) => void} change
   */
  constructor(parameter, change) {
    const { name, help, bounds } = parameter;
    const field = createField(parameter);
    const slider = bounds && Slider.suits(bounds) ? new Slider(name, bounds) : undefined;
    this.parameter = parameter;
    this.field = field;
    this.slider = slider;
    this.message = create("p", { id: `problem-${name}`, className: "problem", role: "alert" });
    this.row = create(
      "div",
      { className: "control", title: help },
      create("label", { htmlFor: field.id }, name),
      ...(slider ? [slider.input, field] : [field]),
      this.message,
      create("p", { id: `help-${name}`, className: "hint", hidden: parameter.common }, help),
    );
    field.setAttribute("aria-describedby", `problem-${name} help-${name}`);
    field.addEventListener("change", () => change({ [name]: field.value.trim() }));
    slider?.input.addEventListener("input", () => change({ [name]: slider.value }));
  }

  /**
   * @param {Query} query
   * @param {Query} values
   * @param {Problem} [problem]
   */
  show(query, values, problem) {
    const { parameter, field, slider } = this;
    const atFault = problem?.parameter === parameter.name;
    const given = query[parameter.name] ?? "";
    const value = values[parameter.name] ?? "";

    if (field instanceof HTMLSelectElement) {
      field.value = parameter.choices?.includes(given) ? given : value;
    } else {
      // Only a change of the query rewrites the field: frames of playing time must not undo typing.
      if (field.defaultValue !== given) {
        field.value = field.defaultValue = given;
      }
      field.placeholder = given ? parameter.fallback : value;
    }
    if (slider) {
      slider.value = given || value;
    }
    this.row.hidden = !hasEffect(parameter, values);
    this.#showProblem(atFault ? problem.message : "");
  }

  /** @param {string} text */
  #showProblem(text) {
    const isNew = text !== "" && text !== this.message.textContent;
    this.field.ariaInvalid = String(text !== "");
    setText(this.message, text);
    if (isNew) {
      this.row.closest("details")?.setAttribute("open", "");
      this.row.scrollIntoView({ block: "nearest" });
    }
  }
}

/**
 * Puts the common parameters in view, and folds the rest away by group.
 * @param {Parameter[]} parameters
 * @param {(changes: Query) => void} change
 */
export function createControls(parameters, change) {
  const controls = parameters.map((parameter) => new Control(parameter, change));
  const common = controls.filter(({ parameter }) => parameter.common);
  const others = controls.filter(({ parameter }) => !parameter.common);

  find("#common", HTMLElement).append(...common.map(({ row }) => row));
  for (const group of new Set(others.map(({ parameter }) => parameter.group))) {
    const rows = others.filter(({ parameter }) => parameter.group === group).map(({ row }) => row);
    find("#more", HTMLElement).append(create("fieldset", {}, create("legend", {}, group), ...rows));
  }
  return controls;
}
