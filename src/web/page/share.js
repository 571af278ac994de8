// "Use this terrain": snippets to copy, and the view, its poster and the tile at its centre to download.

import { create, find, setText, showList } from "./dom.js";
import { centreTile, filesOf } from "./files.js";
import { errorsOf } from "./notices.js";
import { formatLength, formatNumber } from "./numbers.js";
import { scriptsOf } from "./scripts.js";
import { backend } from "./server.js";
import { renderSnippet, snippetsOf } from "./snippets.js";
import { isSettled } from "./state.js";
import { changeDetector } from "./store.js";

/** @import { Cutout, Offer } from "./cutout.js" */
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
function showTile(measurements) {
  const { tile, url, name, preview } = centreTile(measurements);
  find("#share-name", HTMLElement).textContent = `${tile.z} / ${tile.x} / ${tile.y}`;
  backend.showImage(find("#share-preview", HTMLImageElement), preview);
  Object.assign(find("#download", HTMLAnchorElement), { href: url, download: name });
}

/** @param {Cutout} cutout */
function describeCutout({ pixels, extent, metres }) {
  const [black, white] = metres.map((end) => `${formatNumber(end, 9)} m`);
  return `${pixels.width} × ${pixels.height} pixels, ${extent.map(formatLength).join(" × ")}
In the heightmap, black is ${black} and white is ${white}`;
}

/** @param {Offer | undefined} offer */
function showView(offer) {
  const { cutout, measurements, excuse = "Measuring…" } = offer ?? {};
  const preview = find("#view-preview", HTMLImageElement);
  const links = ["#heightmap", "#geotiff", "#level"].map((id) => find(id, HTMLAnchorElement));
  const command = find("#view-command", HTMLElement);
  setText(find("#view-facts", HTMLElement), cutout ? describeCutout(cutout) : excuse);
  links.forEach((link) => link.removeAttribute("href"));
  if (!cutout || !measurements) {
    preview.removeAttribute("src");
    command.replaceChildren();
    return;
  }
  const files = filesOf(measurements.scene, cutout);
  backend.showImage(preview, files.preview);
  [files.heightmap, files.geotiff, files.level].forEach(
    (file, i) => file && Object.assign(links[i], { href: file.url, download: file.name }),
  );
  command.replaceChildren(createSection(renderSnippet(measurements.scene, cutout)));
}

/**
 * A second press on the size that is being drawn calls it off.
 * @param {Store} store
 */
function bindPoster(store) {
  const buttons = [...find("#poster", HTMLElement).querySelectorAll("button")];
  for (const button of buttons) {
    const pixels = Number(button.value);
    button.onclick = () => store.update(({ poster }) => ({ poster: poster === pixels ? undefined : pixels, posterRemark: undefined }));
  }
  store.subscribe(({ poster, posterRemark, scene }) => {
    const offer = `The map as you see it, with ${scene?.world.name ? "labels and " : ""}a scale bar`;
    buttons.forEach((button) => (button.ariaPressed = String(Number(button.value) === poster)));
    setText(find("#poster-remark", HTMLElement), poster ? "Drawing… Keep this open until it is saved." : (posterRemark ?? offer));
  });
}

/**
 * It offers nothing until the server has answered for the latest change.
 * @param {Store} store
 */
export function bindShare(store) {
  const dialog = find("#share", HTMLDialogElement);
  const measurementsChanged = changeDetector();
  const offerChanged = changeDetector();
  const close = () => store.update({ sharing: false, poster: undefined, posterRemark: undefined });
  find("#share-close", HTMLElement).onclick = close;
  dialog.oncancel = close;
  // The dialog's children fill it, so only a click on the backdrop has it as target.
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  bindPoster(store);

  store.subscribe((state) => {
    if (!state.sharing) {
      dialog.close();
      return;
    }
    const measurements = isSettled(state) ? state.measurements : undefined;
    if (measurementsChanged(measurements) && measurements) {
      showTile(measurements);
      showList(find("#snippets", HTMLElement), snippetsOf(measurements), createSection);
      showList(find("#scripts", HTMLElement), scriptsOf(measurements), createSection);
    }
    const offer = state.offer?.measurements === measurements ? state.offer : undefined;
    if (offerChanged(offer)) {
      showView(offer);
    }
    const status = errorsOf(state).join("\n") || (measurements ? "" : "Waiting for the terrain…");
    setText(find("#share-status", HTMLElement), status);
    find("#offer", HTMLElement).hidden = !measurements;
    if (!dialog.open) {
      dialog.showModal();
    }
  });
}
