// The time slider and its play button.

import { find } from "./dom.js";

/** The slider's length where time doesn't loop. */
const SPAN = 10;
const UNITS_PER_SECOND = 0.15;

/** Slow frames slow time down, so that the terrain never jumps. */
const LONGEST_STEP = 0.04;

export class Timeline {
  #slider = find("#time-slider", HTMLInputElement);
  #button = find("#play", HTMLButtonElement);
  #time = 0;
  #loop = 0;
  #lastStep = 0;
  playing = false;

  /** @param {(time: string) => void} setTime */
  constructor(setTime) {
    this.setTime = setTime;
    this.#slider.addEventListener("input", () => {
      this.play(false);
      setTime(this.#slider.value);
    });
    this.#button.addEventListener("click", () => {
      this.play(!this.playing);
      this.step();
    });
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    this.#lastStep = performance.now();
    this.#button.ariaLabel = playing ? "Pause" : "Play";
    find("#play use", SVGUseElement).href.baseVal = playing ? "#icon-pause" : "#icon-play";
  }

  /** Asks for the next frame, if playing. Call it when the last one is on screen. */
  step() {
    if (!this.playing) {
      return;
    }
    const now = performance.now();
    const step = ((now - this.#lastStep) / 1000) * UNITS_PER_SECOND;
    const time = this.#time + Math.min(Math.max(step, 0.002), LONGEST_STEP);
    this.#lastStep = now;
    this.setTime(String(Number((this.#loop ? time % this.#loop : time).toFixed(3))));
  }

  /**
   * @param {number} time
   * @param {number} loop
   */
  show(time, loop) {
    const slider = this.#slider;
    const span = loop || SPAN;
    const [min, max] = [Number(slider.min), Number(slider.max)];
    if (time < min || time > max || max - min !== span) {
      const start = Math.floor(time / span) * span;
      [slider.min, slider.max] = [String(start), String(start + span)];
    }
    slider.value = String(time);
    find("#time-value", HTMLElement).textContent = time.toFixed(2);
    this.#time = time;
    this.#loop = loop;
  }
}
