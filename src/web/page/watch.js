// Follows the worlds of a server that watches their files. Any other is never asked again.

import { loadWorlds } from "./catalog.js";
import { sleep } from "./server.js";

/** @import { Store } from "./store.js" */

const POLL_INTERVAL_MS = 200;

/**
 * The browser revalidates its copy of the list, so a poll that finds no change has no body.
 * @param {Store} store
 */
export async function followEdits(store) {
  try {
    while (store.state.catalog.watching) {
      await sleep(POLL_INTERVAL_MS);
      const catalog = { ...store.state.catalog, ...(await loadWorlds()) };
      if (JSON.stringify(catalog) !== JSON.stringify(store.state.catalog)) {
        store.update({ catalog, message: undefined });
      }
    }
  } catch (error) {
    store.update({ message: `Reload the page to follow edits again. ${Object(error).message}` });
  }
}
