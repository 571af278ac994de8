// "Use this terrain": snippets to copy, and the tile at the centre to download.

import { create, find, setText } from "./dom.js";
import { errorsOf } from "./notices.js";
import { centreTile, snippetsOf } from "./snippets.js";
import { isSettled } from "./state.js";
import { changeDetector } from "./store.js";

/** @import { Snippet } from "./snippets.js" */
/** @import { Store } from "./store.js" */
/** @import { Measurements } from "./measurements.js" */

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

/** @param {Snippet} snippet */
function createSection({ title, hint, text }) {
  const code = create("pre", {}, text);
  const button = create(
    "button",
    { ariaLive: "polite", onclick: () => copy(code, button) },
    "Copy",
  );
  const heading = [create("h3", {}, title), create("span", { className: "hint" }, hint)];
  return create("section", { ariaLabel: title }, create("header", {}, ...heading, button), code);
}

/** @param {Measurements} measurements */
function showOffer(measurements) {
  const { tile, url, name, preview } = centreTile(measurements);
  find("#snippets", HTMLElement).replaceChildren(...snippetsOf(measurements).map(createSection));
  find("#share-name", HTMLElement).textContent = `${tile.z} / ${tile.x} / ${tile.y}`;
  find("#share-preview", HTMLImageElement).src = preview;
  Object.assign(find("#download", HTMLAnchorElement), { href: url, download: name });
}

/**
 * It offers nothing until the server has answered for the latest change.
 * @param {Store} store
 */
export function bindShare(store) {
  const dialog = find("#share", HTMLDialogElement);
  const measurementsChanged = changeDetector();
  const close = () => store.update({ sharing: false });
  find("#share-close", HTMLElement).onclick = close;
  dialog.oncancel = close;
  // The dialog's children fill it, so only a click on the backdrop has it as target.
  dialog.addEventListener("click", ({ target }) => target === dialog && close());

  store.subscribe((state) => {
    if (!state.sharing) {
      dialog.close();
      return;
    }
    const measurements = isSettled(state) ? state.measurements : undefined;
    if (measurementsChanged(measurements) && measurements) {
      showOffer(measurements);
    }
    const status = errorsOf(state).join("\n") || (measurements ? "" : "Waiting for the terrain…");
    setText(find("#share-status", HTMLElement), status);
    find("#offer", HTMLElement).hidden = !measurements;
    if (!dialog.open) {
      dialog.showModal();
    }
  });
}
