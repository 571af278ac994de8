// Holds the page's one state. Events change it, and everything on screen follows it.

/** @import { State } from "./state.js" */

/** @typedef {(state: State) => Partial<State>} Change gives the properties to replace */

export class Store {
  /** @type {Set<(state: State) => void>} */
  #followers = new Set();
  #isDue = false;
  #isHeld = false;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Change | Partial<State>} change */
  update(change) {
    this.state = { ...this.state, ...(typeof change === "function" ? change(this.state) : change) };
    this.#notify();
  }

  /** The state goes on changing, but followers hear nothing of it until `release`. */
  hold() {
    this.#isHeld = true;
  }

  release() {
    if (this.#isHeld) {
      this.#isHeld = false;
      this.#notify();
    }
  }

  /**
   * Calls `follower` with this state and every later one. It may update the store itself.
   * @param {(state: State) => void} follower
   */
  subscribe(follower) {
    this.#followers.add(follower);
    this.#notify();
  }

  /**
   * @param {(state: State) => boolean} condition
   * @returns {Promise<State>} the first state that meets it
   */
  until(condition) {
    return new Promise((resolve) => {
      const check = (/** @type {State} */ state) => {
        if (condition(state)) {
          this.#followers.delete(check);
          resolve(state);
        }
      };
      this.subscribe(check);
    });
  }

  /**
   * Keeps a part of the state that comes from the server up to date with its inputs.
   *
   * A new step abandons the load under way. Within a step, such as a slider's drag, it finishes
   * first and only the newest inputs load after it, so that loads neither starve nor queue up.
   *
   * @param {(state: State) => unknown[]} inputsOf
   * @param {(state: State, signal: AbortSignal) => Promise<Change | Partial<State>>} load
   * @param {(state: State) => unknown} [stepOf] for a load that has steps of its own
   */
  derive(inputsOf, load, stepOf = ({ step }) => step) {
    const inputsChanged = changeDetector();
    /** @type {{step: unknown, controller: AbortController} | undefined} */
    let running;

    this.subscribe(async (state) => {
      const step = stepOf(state);
      if ((running && running.step === step) || !inputsChanged(step, ...inputsOf(state))) {
        return;
      }
      const controller = new AbortController();
      running?.controller.abort();
      running = { step, controller };
      const change = await load(state, controller.signal).catch((failure) => ({ failure }));
      if (!controller.signal.aborted) {
        running = undefined;
        this.update(change);
      }
    });
  }

  /** Followers hear once of all the changes that one event makes. */
  #notify() {
    if (!this.#isDue && !this.#isHeld) {
      this.#isDue = true;
      queueMicrotask(() => {
        this.#isDue = false;
        this.#followers.forEach((follower) => follower(this.state));
      });
    }
  }
}

/** Makes a function that tells whether its arguments differ from those of its last call. */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ ...values) => {
    const changed = values.some((value, i) => !last || value !== last[i]);
    last = values;
    return changed;
  };
}
