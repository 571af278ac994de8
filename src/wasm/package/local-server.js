// The server's tiles and documents, without HTTP: the calls of src/wasm/server.h.

import { Instance } from "./instance.js";

/** @import { Files } from "./instance.js" */

/** @param {{module: WebAssembly.Module, files: Files, world?: string}} opening */
export async function openServer({ module, files, world }) {
  const instance = await Instance.of(module);
  instance.scope(() => instance.call("server_open", ...instance.putFiles(files), world ? instance.put(world) : 0));
  return (/** @type {{target: string, base: string}} */ { target, base }) =>
    instance.scope(() => {
      const reply = instance.allocate(12);
      instance.call("server_answer", instance.put(target), instance.put(base), reply);
      const [body, size, type] = instance.words(reply, 3);
      return { body: instance.bytes(instance.adopt(body), size), type: instance.text(type) };
    });
}
