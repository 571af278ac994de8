// A slider over a number's bounds. A word, as in octaves=auto, has its own stop at the far end.

import { create } from "./dom.js";

/** @import { Bounds } from "./catalog.js" */

/** Bounds further apart than this make even steps too coarse to use. */
const WIDEST = 50;

/**
 * A positive number with wide bounds, such as a frequency, slides by powers of two.
 * @param {Bounds} bounds
 */
function isScale({ min, max, whole }) {
  return !whole && min > 0 && max - min > WIDEST;
}

export class Slider {
  /** @param {Bounds} bounds */
  static suits(bounds) {
    return bounds.max - bounds.min <= WIDEST || isScale(bounds);
  }

  /**
   * @param {string} name
   * @param {Bounds} bounds
   */
  constructor(name, bounds) {
    this.bounds = bounds;
    this.isScale = isScale(bounds);
    this.input = create("input", {
      type: "range",
      min: String(this.#positionOf(bounds.min)),
      max: String(this.#positionOf(bounds.max) + (bounds.word ? 1 : 0)),
      step: bounds.whole || this.isScale ? "1" : "0.01",
      ariaLabel: `${name} slider`,
    });
  }

  get value() {
    const { input, bounds } = this;
    if (bounds.word && input.value === input.max) {
      return bounds.word;
    }
    return this.isScale ? String(2 ** input.valueAsNumber) : input.value;
  }

  set value(text) {
    const position = this.#positionOf(Number(text));
    this.input.value = Number.isFinite(position) ? String(position) : this.input.max;
    this.input.ariaValueText = text;
  }

  /** The length of the longest value that it gives. */
  get digits() {
    return Math.max(4, String(this.bounds.min).length, String(this.bounds.max).length);
  }

  /** @param {number} number */
  #positionOf(number) {
    return this.isScale ? Math.log2(number) : number;
  }
}
