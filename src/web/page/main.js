// Starts the page: one store, what the server adds to it, and the parts that follow it.

import { bindButtons } from "./actions.js";
import { parseAddress } from "./address.js";
import { loadCatalog } from "./catalog.js";
import { loadOffer } from "./cutout.js";
import { reloadBrokenImages } from "./dom.js";
import { bindHistory } from "./history.js";
import { bindInspector } from "./inspector.js";
import { bindLegend } from "./legend.js";
import { TerrainMap, createMap, sizeOf } from "./map.js";
import { bindNotices, showNotices } from "./notices.js";
import { bindPanel } from "./panel.js";
import { bindPlace } from "./place.js";
import { savePoster } from "./poster.js";
import { holdStillUnderPresses } from "./press.js";
import { loadReading } from "./reading.js";
import { bindScale } from "./scale.js";
import { loadScene } from "./scene.js";
import { bindSearch } from "./search.js";
import { onOutage } from "./server.js";
import { bindShare } from "./share.js";
import { initialState, inputsOf } from "./state.js";
import { Store } from "./store.js";
import { loadSuggestions } from "./suggestions.js";
import { measureView } from "./measurements.js";
import { bindTimeline } from "./timeline.js";
import { followEdits } from "./watch.js";

async function start() {
  onOutage((text) => showNotices(text ? [{ text, isError: true }] : []));
  const [catalog, gl] = await Promise.all([loadCatalog(), createMap()]);
  const store = new Store(initialState(catalog, parseAddress(location.href, catalog.parameters)));

  onOutage((outage) => {
    store.update({ outage });
    if (!outage) {
      reloadBrokenImages();
    }
  });
  store.derive(inputsOf, loadScene);
  store.derive(({ scene, view }) => [scene, view], measureView);
  store.derive(({ scene, view, pin }) => [scene, view, pin], loadReading);
  store.derive(
    ({ measurements, sharing }) => [measurements, sharing],
    (state, signal) => loadOffer(state, sizeOf(gl), signal),
  );
  store.derive(({ scene }) => [scene], loadSuggestions, ({ search }) => search);
  store.derive(() => [], (state, signal) => savePoster(state, gl, signal), ({ poster }) => poster);

  const map = new TerrainMap(store, gl);
  bindInspector(store, gl);
  bindScale(store, gl);
  bindSearch(store);
  bindPlace(store);
  bindLegend(store);
  bindHistory(store);
  bindPanel(store);
  bindTimeline(store);
  bindButtons(store);
  bindNotices(store);
  bindShare(store);
  holdStillUnderPresses(store);
  followEdits(store);
  if (catalog.editing) {
    (await import("./editor.js")).bindEditor(store, gl);
  }
  return { store, map };
}

/** Exported for the browser's console and the tests. */
export const explorer = await start().catch((error) => {
  showNotices([{ text: `The map could not start. ${error.message}`, isError: true }]);
  throw error;
});
