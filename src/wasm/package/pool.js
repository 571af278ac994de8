// Answers the server's URLs in Web Workers. They share no memory, which would need special headers.

import { NoisetileError, bytesOf, compile } from "./instance.js";

/** @import { Files } from "./instance.js" */

/**
 * @typedef {object} Options
 * @property {Files} [files] a folder of your own worlds: each NAME.json, and the files that they name
 * @property {string} [world] the only one of those to load
 * @property {number} [workers] the most to start; by default one for each core, up to 4
 */

/** @typedef {{body: ArrayBuffer, type: string}} Reply */

/**
 * @typedef {object} Job
 * @property {{target: string, base: string}} request
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

/** Each solves a world's rivers for itself, so more would add more memory than speed. */
const USUAL_MOST_WORKERS = 4;

export class Pool {
  /** @type {Job[]} */
  #queue = [];

  /** @type {Map<Worker, Job | undefined>} the oldest first, which have solved the most */
  #workers = new Map();

  #opening;
  #size;

  /** @param {Options} [options] */
  constructor({ files = {}, world, workers = Math.min(globalThis.navigator?.hardwareConcurrency || 1, USUAL_MOST_WORKERS) } = {}) {
    if (!(Number.isInteger(workers) && workers >= 1)) {
      throw new NoisetileError(`workers must be a whole number from 1, not ${workers}`);
    }
    const copies = Object.entries(files).map(([name, file]) => [name, bytesOf(file, `the file "${name}"`).slice()]);
    this.#opening = { files: Object.fromEntries(copies), world };
    this.#size = workers;
  }

  /**
   * Documents go ahead of tiles, since maps wait for them. A request under way runs to its end.
   * @param {string} target a path and its query, as "/tile.json?world=terra"
   * @param {string} base what the URLs in a document start with, ahead of their paths
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  async answer(target, base, signal) {
    const module = await compile();
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const job = { request: { target, base }, resolve, reject };
      this.#queue[target.startsWith("/tiles/") ? "push" : "unshift"](job);
      signal?.addEventListener("abort", () => {
        this.#queue = this.#queue.filter((other) => other !== job);
        reject(signal.reason);
      });
      this.#dispatch(module);
    });
  }

  /** Ends the workers, and fails their requests. A later request starts others. */
  close() {
    const reason = new DOMException("The workers were closed", "AbortError");
    this.#queue.splice(0).forEach(({ reject }) => reject(reason));
    this.#workers.forEach((_, worker) => this.#end(worker, reason));
  }

  /** @param {WebAssembly.Module} module */
  #dispatch(module) {
    const [job] = this.#queue;
    const [idle] = [...this.#workers].find(([, current]) => !current) ?? [];
    if (job && (idle || this.#workers.size < this.#size)) {
      const worker = idle ?? this.#start(module);
      this.#workers.set(worker, this.#queue.shift());
      worker.postMessage(job.request);
    }
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const fail = (/** @type {string} */ cause) => {
      this.#end(worker, new Error(`A worker of noisetile failed: ${cause}`));
      this.#dispatch(module);
    };
    worker.onerror = ({ message }) => fail(message ?? "its script did not load");
    worker.onmessage = ({ data }) => {
      const job = this.#workers.get(worker);
      if (!job || "crash" in data) {
        return fail(data.crash);
      }
      if (data.refusal) {
        job.reject(new NoisetileError(.../** @type {[string]} */ (data.refusal)));
      } else {
        job.resolve(data);
      }
      this.#workers.set(worker, undefined);
      this.#dispatch(module);
    };
    worker.postMessage({ module, ...this.#opening });
    return worker;
  }

  /**
   * @param {Worker} worker
   * @param {Error} reason for its request to fail
   */
  #end(worker, reason) {
    worker.terminate();
    this.#workers.get(worker)?.reject(reason);
    this.#workers.delete(worker);
  }
}
