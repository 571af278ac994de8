// Starts the page.

import { bindButtons } from "./actions.js";
import { loadCatalog } from "./catalog.js";
import { Explorer, showNotice } from "./explorer.js";
import { TerrainMap } from "./map.js";

async function start() {
  const map = new TerrainMap();
  const [catalog] = await Promise.all([loadCatalog(), map.ready]);
  const explorer = new Explorer(map, catalog);
  bindButtons(explorer);
  return explorer;
}

/** Exported for the browser's console and the tests. */
export const explorer = await start().catch((error) => {
  showNotice(`The map could not start. ${error.message}`);
  throw error;
});
