// The WebAssembly module: loading it, and passing values in and out of its memory.

/** @typedef {string | ArrayBuffer | ArrayBufferView} Contents of a file; text is stored as UTF-8 */

/** @typedef {Record<string, Contents>} Files by the names that worlds know them by */

/** The offsets in a noisetile_error, and its size. */
const ERROR = { parameter: 4, message: 68, size: 580 };

const NO_MEMORY = 2;
const LARGEST_ALLOCATION = 2 ** 31 - 1;

/** WASI's errno for a call that is not there. The C library imports some, for files. */
const ENOSYS = 52;

/** What libpng's longjmp throws. */
const JUMP = Symbol();

/** A call that was refused. Its terrain stays usable. */
export class NoisetileError extends Error {
  name = "NoisetileError";

  /**
   * @param {string} message the cause, and what is allowed
   * @param {string} [parameter]
   * @param {"BAD_INPUT" | "NO_MEMORY"} [status]
   */
  constructor(message, parameter = "", status = "BAD_INPUT") {
    super(message);
    /** The one at fault, or empty. */
    this.parameter = parameter;
    this.status = status;
  }
}

/** Not streamed, since that would need the host to know the type of a .wasm file. */
async function load() {
  const url = new URL("./noisetile.wasm", import.meta.url);
  if (url.protocol === "file:") {
    const files = "node:fs/promises"; // in a variable, so that bundlers leave it alone
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return WebAssembly.compile(await readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`There is no WebAssembly module at ${url}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Once, unless it fails. */
export function compile() {
  return (compiled ??= load().catch((error) => {
    compiled = undefined;
    throw error;
  }));
}

/**
 * @param {Contents} contents
 * @param {string} what it is, for an error
 */
export function bytesOf(contents, what) {
  if (typeof contents === "string") {
    return new TextEncoder().encode(contents);
  }
  if (ArrayBuffer.isView(contents)) {
    return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
  }
  if (contents instanceof ArrayBuffer) {
    return new Uint8Array(contents);
  }
  throw new NoisetileError(`${what} must be a string, an ArrayBuffer or a typed array`);
}

/** A copy of the module, with a memory of its own. Numbers that stand for data are addresses there. */
export class Instance {
  /** @type {any} */
  #exports;

  /** @type {number[]} to free at the end of the scope */
  #allocations = [];

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    const made = new Instance();
    // There is no setjmp, so these stand in for src/format/png/guard.c and for libpng's longjmp.
    const env = {
      /** @type {(work: number, ...values: number[]) => number} */
      nt_png_guard(work, ...values) {
        try {
          return made.#exports.__indirect_function_table.get(work)(...values);
        } catch (thrown) {
          if (thrown !== JUMP) {
            throw thrown;
          }
          return 0;
        }
      },
      nt_png_abort() {
        throw JUMP;
      },
    };
    const wasi = new Proxy({}, { get: () => () => ENOSYS });
    made.#exports = (await WebAssembly.instantiate(module, { env, wasi_snapshot_preview1: wasi })).exports;
    made.#exports._initialize();
    return made;
  }

  /** @returns {ArrayBuffer} good until the next call or allocation */
  get memory() {
    return this.#exports.memory.buffer;
  }

  get version() {
    return this.text(this.#exports.noisetile_version());
  }

  /**
   * Frees what `work` allocates or adopts.
   * @template T
   * @param {() => T} work
   */
  scope(work) {
    try {
      return work();
    } finally {
      this.#allocations.splice(0).forEach((address) => this.#exports.noisetile_free(address));
    }
  }

  /** @param {number} address of what a call allocated for its caller */
  adopt(address) {
    this.#allocations.push(address);
    return address;
  }

  /** @param {number} size in bytes, which start as 0. Another 0 follows them. */
  allocate(size) {
    const address = size < LARGEST_ALLOCATION && this.#exports.calloc(size + 1, 1);
    if (!address) {
      throw new NoisetileError(`there is no room for ${size} bytes`, "", "NO_MEMORY");
    }
    return this.adopt(address);
  }

  /** @param {Contents} contents */
  put(contents) {
    const bytes = bytesOf(contents, "an argument");
    const address = this.allocate(bytes.length);
    new Uint8Array(this.memory).set(bytes, address);
    return address;
  }

  /**
   * @param {Files} files
   * @returns {[number, number]} an array of noisetile_picture, and its length
   */
  putFiles(files) {
    const rows = Object.entries(files).map(([name, contents]) => {
      const bytes = bytesOf(contents, `the file "${name}"`);
      return [this.put(name), this.put(bytes), bytes.length];
    });
    return [this.put(new Uint32Array(rows.flat())), rows.length];
  }

  /**
   * Calls noisetile_`name` with these arguments and a noisetile_error.
   * @param {string} name
   * @param {...number} values
   * @returns {number}
   * @throws {NoisetileError}
   */
  call(name, ...values) {
    const error = this.allocate(ERROR.size);
    const result = this.#exports[`noisetile_${name}`](...values, error);
    const [status] = this.words(error, 1);
    if (status !== 0) {
      const [message, parameter] = [this.text(error + ERROR.message), this.text(error + ERROR.parameter)];
      throw new NoisetileError(message, parameter, status === NO_MEMORY ? "NO_MEMORY" : "BAD_INPUT");
    }
    return result;
  }

  /**
   * A copy of some bytes.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return this.memory.slice(address, address + size);
  }

  /**
   * Sizes or addresses.
   * @param {number} address
   * @param {number} count
   */
  words(address, count) {
    return new Uint32Array(this.bytes(address, 4 * count));
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  doubles(address, count) {
    return new Float64Array(this.bytes(address, 8 * count));
  }

  /** @param {number} address of UTF-8, which a NUL ends */
  text(address) {
    const bytes = new Uint8Array(this.memory, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
