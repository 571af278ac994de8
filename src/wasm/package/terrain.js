// The calls of include/noisetile.h. They run on the caller's thread.

import { Instance, NoisetileError, bytesOf, compile } from "./instance.js";

/** @import { Contents, Files } from "./instance.js" */

/**
 * The server's parameters, as "world=terra&seed=7" or as `{ world: "terra", seed: 7 }`.
 * @typedef {string | URLSearchParams | Record<string, string | number | number[] | string[]>} Query
 */

/**
 * Rows are packed, top first, with their channels interleaved.
 * @typedef {object} Shape
 * @property {number} width in pixels
 * @property {number} height
 * @property {number} channels
 * @property {number} depth the bits of a sample: 8, 16, or 32 for floats
 * @property {number} size the bytes of the whole image
 * @property {number[]} extent the metres across it and down it, at the scale of its middle
 */

/** @typedef {Shape & {data: Uint8Array | Uint16Array | Float32Array}} Image */

/**
 * @typedef {object} Samples
 * @property {Float64Array} elevations in metres
 * @property {Float64Array} gradients two for each place: the rise in a metre to the east, and to the south
 * @property {Float64Array} channels for each place, the value of each node that `channels` names
 */

/**
 * @typedef {object} Thing
 * @property {number[]} place
 * @property {number} elevation of the ground, in metres
 * @property {number} size in metres across
 * @property {string} kind the name of its entry in the cover
 */

/** The offsets in a noisetile_shape and a noisetile_thing, and their sizes. */
const SHAPE = { extent: 24, size: 40 };
const THING = { kind: 32, size: 64 };

const MOST_CHANNELS = 4;

/** @param {Query} query */
function textOf(query) {
  const given = query.constructor === Object ? Object.entries(query).filter(([, value]) => value !== undefined) : query;
  return String(new URLSearchParams(/** @type {any} */ (given)));
}

/** @param {string} query in which a later argument wins */
function countChannels(query) {
  const [, names = ""] = [...new URLSearchParams(query)].findLast(([name]) => /^\s*channels\s*$/i.test(name)) ?? [];
  return names.match(/[^\s,]+/g)?.length ?? 0;
}

/** A call's query is added to its terrain's, and wins wherever both name a parameter. */
export class Terrain {
  /** @type {Instance | undefined} */
  #instance;
  #address;
  #query;

  /**
   * Use `open` or `openWorld`.
   * @param {Instance} instance
   * @param {Query} query
   * @param {(query: number) => number} open
   */
  constructor(instance, query, open) {
    this.#instance = instance;
    this.#query = textOf(query);
    this.#address = instance.scope(() => open(instance.put(this.#query)));
  }

  /**
   * @template T
   * @param {Query} query
   * @param {(instance: Instance, call: (name: string, ...values: number[]) => void) => T} work
   */
  #with(query, work) {
    const instance = this.#instance;
    if (!instance) {
      throw new NoisetileError("the terrain is closed");
    }
    return instance.scope(() =>
      work(instance, (name, ...values) => instance.call(name, this.#address, instance.put(textOf(query)), ...values)),
    );
  }

  /**
   * The shape of what `fill` gives for this query. It samples nothing.
   * @param {Query} [query]
   * @returns {Shape}
   */
  shapeOf(query = "") {
    return this.#with(query, (instance, call) => {
      const shape = instance.allocate(SHAPE.size);
      call("shape_of", shape);
      const [width, height, channels, depth, size] = instance.words(shape, 5);
      return { width, height, channels, depth, size, extent: [...instance.doubles(shape + SHAPE.extent, 2)] };
    });
  }

  /**
   * A tile or window as bare samples, whatever `format` says.
   * @param {Query} [query]
   * @returns {Image}
   */
  fill(query = "") {
    const shape = this.shapeOf(query);
    return this.#with(query, (instance, call) => {
      const pixels = instance.allocate(shape.size);
      call("fill", pixels, shape.size);
      const Samples = shape.depth === 8 ? Uint8Array : shape.depth === 16 ? Uint16Array : Float32Array;
      return { ...shape, data: new Samples(instance.bytes(pixels, shape.size)) };
    });
  }

  /**
   * A tile or window as a file, which is a PNG unless `format` says otherwise.
   * @param {Query} [query]
   */
  encode(query = "") {
    return this.#with(query, (instance, call) => {
      const result = instance.allocate(8);
      call("encode", result, result + 4);
      const [file, size] = instance.words(result, 2);
      return new Uint8Array(instance.bytes(instance.adopt(file), size));
    });
  }

  /**
   * @param {ArrayLike<number> | number[][]} places pairs, nested or not: x and y in metres on the
   *   plane, and longitude and latitude in degrees on the sphere
   * @param {Query} [query]
   * @returns {Samples}
   */
  sample(places, query = "") {
    const odd = Array.isArray(places) && places.find((place) => Array.isArray(place) && place.length !== 2);
    if (odd) {
      throw new NoisetileError(`each place needs two numbers, but one is [${odd}]`);
    }
    const numbers = Float64Array.from(Array.isArray(places) ? places.flat() : places);
    const count = numbers.length / 2;
    if (!Number.isInteger(count)) {
      throw new NoisetileError(`each place needs two numbers, but there are ${numbers.length}`);
    }
    return this.#with(query, (instance, call) => {
      const [elevations, gradients] = [instance.allocate(8 * count), instance.allocate(16 * count)];
      const named = countChannels(`${this.#query}&${textOf(query)}`);
      const channels = named && instance.allocate(8 * MOST_CHANNELS * count);
      call("sample", instance.put(numbers), count, elevations, gradients, channels);
      return {
        elevations: instance.doubles(elevations, count),
        gradients: instance.doubles(gradients, 2 * count),
        channels: instance.doubles(channels, named * count),
      };
    });
  }

  /**
   * The trees and boulders in a tile or window.
   * @param {Query} [query]
   * @returns {Thing[]}
   */
  scatter(query = "") {
    return this.#with(query, (instance, call) => {
      const result = instance.allocate(8);
      call("scatter", result, result + 4);
      const [things, count] = instance.words(result, 2);
      instance.adopt(things);
      return Array.from({ length: count }, (_, i) => {
        const thing = things + i * THING.size;
        const [x, y, elevation, size] = instance.doubles(thing, 4);
        return { place: [x, y], elevation, size, kind: instance.text(thing + THING.kind) };
      });
    });
  }

  /**
   * The text that the server has at a route.
   * @param {"/gazetteer" | "/meta" | "/point" | "/shader"} route
   * @param {Query} [query]
   */
  describe(route, query = "") {
    return this.#with(query, (instance) => {
      const result = instance.allocate(4);
      instance.call("describe", this.#address, instance.put(route), instance.put(textOf(query)), result);
      return instance.text(instance.adopt(instance.words(result, 1)[0]));
    });
  }

  /** Lets go of its memory, as dropping the terrain would. */
  close() {
    this.#instance = undefined;
  }
}

/**
 * Opens plain noise, or the built-in world that `world` names.
 * @param {Query} [query] it may also have `drainage_mb`, the MiB of solved rivers to keep
 */
export async function open(query = "") {
  const instance = await Instance.of(await compile());
  return new Terrain(instance, query, (text) => instance.call("open", text));
}

/**
 * The same for a world file.
 * @param {Contents | object} world its contents, parsed or not
 * @param {Files} [files] the pictures and features that it names, and its base as NAME.json
 * @param {Query} [query]
 */
export async function openWorld(world, files = {}, query = "") {
  const isParsed = Object.prototype.toString.call(world) === "[object Object]";
  const json = bytesOf(isParsed ? JSON.stringify(world) : /** @type {Contents} */ (world), "a world that is no object");
  const instance = await Instance.of(await compile());
  return new Terrain(instance, query, (text) =>
    instance.call("open_world", text, instance.put(json), json.length, ...instance.putFiles(files)),
  );
}

/** That of the library, as "1.2.3". */
export async function version() {
  return (await Instance.of(await compile())).version;
}
