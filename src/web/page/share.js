// "Use this terrain": URLs and snippets to copy, and the tile at the centre to download.

import { create, find } from "./dom.js";
import { tileTemplate, tileUrl, urlOf } from "./server.js";

/** @import { View } from "./catalog.js" */
/** @import { Tile, Tileset } from "./server.js" */

/**
 * @typedef {object} Offer
 * @property {Tileset} tileset
 * @property {Tile} tile
 * @property {View} view
 * @property {string} link
 */

/** @param {Tile} tile */
function fileName({ z, x, y }) {
  return `tile-${z}-${x}-${y}.png`;
}

/**
 * The URLs are percent-encoded, so they hold no quote that could end a string.
 * @param {Offer} offer
 * @returns {[title: string, hint: string, text: string][]}
 */
function snippets({ tileset: { query, maxzoom }, tile, view, link }) {
  const [lon, lat] = [view.lon, view.lat].map((degrees) => Number(degrees.toFixed(6)));
  const maplibre = `const map = new maplibregl.Map({
  container: "map",
  style: "${urlOf("style.json", query)}",
  center: [${lon}, ${lat}],
  zoom: ${Number(view.zoom.toFixed(2))},
  pitch: ${Math.round(view.pitch)},
});`;
  const leaflet = `const map = L.map("map").setView([${lat}, ${lon}], ${tile.z});
L.tileLayer("${tileTemplate(query)}", { maxZoom: ${maxzoom} }).addTo(map);`;
  return [
    ["Tile URL", "for any XYZ client", tileTemplate(query)],
    ["curl", "this tile", `curl '${tileUrl(tile, query)}' -o ${fileName(tile)}`],
    ["MapLibre", "a whole style, with 3D terrain", maplibre],
    ["Leaflet", "this layer", leaflet],
    ["Link", "this view", link],
  ];
}

/**
 * Browsers offer the clipboard to HTTPS and localhost alone. Elsewhere the text is left selected.
 * @param {HTMLElement} code
 * @param {HTMLElement} button
 */
async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

/** @param {[string, string, string]} snippet */
function createSection([title, hint, text]) {
  const code = create("pre", {}, text);
  const button = create(
    "button",
    { ariaLive: "polite", onclick: () => copy(code, button) },
    "Copy",
  );
  const heading = [create("h3", {}, title), create("span", { className: "hint" }, hint)];
  return create("section", { ariaLabel: title }, create("header", {}, ...heading, button), code);
}

/** @param {Offer} offer */
export function openShare(offer) {
  const { tile, tileset } = offer;
  const dialog = find("#share", HTMLDialogElement);
  const url = tileUrl(tile, tileset.query);

  find("#snippets", HTMLElement).replaceChildren(...snippets(offer).map(createSection));
  find("#share-name", HTMLElement).textContent = `${tile.z} / ${tile.x} / ${tile.y}`;
  find("#share-preview", HTMLImageElement).src = url;
  Object.assign(find("#download", HTMLAnchorElement), { href: url, download: fileName(tile) });
  find("#share-close", HTMLElement).onclick = () => dialog.close();
  // The dialog's children fill it, so only a click on the backdrop has it as target.
  dialog.onclick = ({ target }) => {
    if (target === dialog) {
      dialog.close();
    }
  };
  dialog.showModal();
}
