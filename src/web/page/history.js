// The address bar follows the state, with one entry in the history for each step, and leads it when
// the user goes back or pastes a link.

import { formatAddress, parseAddress } from "./address.js";
import { addressOf, open } from "./state.js";

/** @import { Store } from "./store.js" */

/** Browsers refuse a page that rewrites its address much more often than this. */
const REWRITE_INTERVAL_MS = 400;

/** @param {Store} store */
export function bindHistory(store) {
  /** The step that the current entry stands for, and its address, which may be unwritten as yet. */
  let entry = { step: store.state.step, href: location.href };
  let timer = 0;

  function rewrite() {
    clearTimeout(timer);
    timer = 0;
    history.replaceState(null, "", entry.href);
  }

  store.subscribe((state) => {
    const address = addressOf(state);
    const href = address && formatAddress(address);
    if (!href || href === entry.href) {
      return;
    }
    if (state.step === entry.step) {
      timer ||= setTimeout(rewrite, REWRITE_INTERVAL_MS);
    } else {
      rewrite();
      history.pushState(null, "", href);
    }
    entry = { step: state.step, href };
  });

  addEventListener("popstate", () => {
    store.update(open(parseAddress(location.href, store.state.catalog.parameters)));
    entry = { step: store.state.step, href: location.href };
  });
}
