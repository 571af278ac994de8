// The card of the chosen place.

import { find, setText } from "./dom.js";
import { formatArea, formatLength, formatNumber } from "./numbers.js";
import { beginStep } from "./state.js";

/** @import { Facts } from "./gazetteer.js" */
/** @import { Store } from "./store.js" */

/**
 * As in "river, 120 km".
 * @param {Facts} facts
 */
export function describePlace({ kind, elevation, length, area = 0 }) {
  if (elevation !== undefined) {
    return `${kind}, ${formatNumber(elevation, 1)} m`;
  }
  return `${kind}, ${length === undefined ? formatArea(area) : formatLength(length)}`;
}

/** @param {Store} store */
export function bindPlace(store) {
  find("#place-close", HTMLElement).onclick = () => {
    store.update({ ...beginStep(), place: undefined });
    find("#map canvas", HTMLElement).focus();
  };
  store.subscribe(({ scene, place }) => {
    const [entry] = scene?.chosen ?? [];
    const facts = entry?.id === place ? entry?.properties : undefined;
    find("#place", HTMLElement).hidden = !facts;
    setText(find("#place-name", HTMLElement), facts?.name ?? "");
    setText(find("#place-facts", HTMLElement), facts ? describePlace(facts) : "");
  });
}
