// Starts the page.

import { bindButtons } from "./actions.js";
import { loadCatalog } from "./catalog.js";
import { Explorer, showNotice } from "./explorer.js";
import { TerrainMap } from "./map.js";
import { AJAXError } from "./maplibre-gl.mjs";
import { Problem } from "./server.js";

async function start() {
  const map = new TerrainMap();
  const [catalog] = await Promise.all([loadCatalog(), map.ready]);
  const explorer = new Explorer(map, catalog);
  bindButtons(explorer);
  map.gl.on("error", async ({ error }) => {
    const isReply = error instanceof AJAXError;
    explorer.report(isReply ? await Problem.of(error.status, error.body) : new Error(error.message));
  });
  return explorer;
}

/** Exported for the browser's console and the tests. */
export const explorer = await start().catch((error) => {
  showNotice(`The map could not start. ${error.message}`);
  throw error;
});
