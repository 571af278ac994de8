// Over a picture of nodes, what its black and white stand for.

import { find, setText } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { nodesOf } from "./query.js";
import { edit } from "./state.js";

/** @import { Store } from "./store.js" */

const CHANNELS = ["red", "green", "blue", "alpha"];

/** @param {Store} store */
export function bindLegend(store) {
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
