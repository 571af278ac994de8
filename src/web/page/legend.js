// What a picture's colours stand for: the values of nodes, or the kinds of ground.

import { create, find, setText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { COVER_LAYER, nodesOf } from "./query.js";
import { edit } from "./state.js";
import { changeDetector } from "./store.js";

/** @import { World } from "./catalog.js" */
/** @import { Store } from "./store.js" */

const CHANNELS = ["red", "green", "blue", "alpha"];

/** @param {World["cover"][number]} kind */
function createKind({ name, colour }) {
  const item = create("li", {}, name);
  item.style.setProperty("--swatch", colour);
  return item;
}

/** @param {Store} store */
export function bindCoverLegend(store) {
  const list = find("#cover", HTMLElement);
  const kindsChanged = changeDetector();
  store.subscribe(({ scene }) => {
    const kinds = scene?.picture.values.layer === COVER_LAYER ? scene.world.cover : undefined;
    if (kindsChanged(kinds)) {
      list.replaceChildren(...(kinds ?? []).map(createKind));
      list.hidden = !kinds?.length;
    }
  });
}

/** @param {Store} store */
export function bindNodeLegend(store) {
  const part = (/** @type {string} */ name) => find(`#legend-${name}`, HTMLElement);
  part("fit").onclick = () => store.update(edit({ range: "" }));
  store.subscribe(({ scene }) => {
    const values = scene?.picture.values ?? {};
    const names = nodesOf(values);
    find("#legend", HTMLElement).hidden = names.length === 0;
    if (names.length > 0) {
      const [black, white] = values.range.split(",").map((end) => formatNumber(Number(end), 9));
      const coloured = names.map((name, i) => `${CHANNELS[i]}: ${name}`);
      setText(part("nodes"), names.length === 1 ? names[0] : coloured.join(", "));
      setText(part("black"), black);
      setText(part("white"), white);
    }
  });
}
