// Whatever keeps the map from showing what was asked for, in words over it.

import { create, find } from "./dom.js";
import { edit } from "./state.js";
import { changeDetector } from "./store.js";

/** @import { Mistake } from "./catalog.js" */
/** @import { Query } from "./query.js" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [isError]
 * @property {{label: string, changes: Query}} [remedy]
 */

/** @param {Mistake} mistake */
function describeMistake({ file, line, detail }) {
  return `${file}${line > 0 ? `, line ${line}` : ""}: ${detail}`;
}

/**
 * @param {State} state
 * @returns {string[]}
 */
export function errorsOf({ catalog, query, scene, failure, outage }) {
  const refusals = [...(scene?.refusals ?? [])].filter(([name]) => query[name]);
  return [
    ...[outage, failure?.message].filter((text) => text !== undefined),
    ...refusals.map(([, reason]) => `Not applied: ${reason}`),
    ...catalog.mistakes.map(describeMistake),
  ];
}

/**
 * @param {State} state
 * @returns {Notice[]}
 */
function noticesOf(state) {
  const { message, measurements } = state;
  return [
    ...errorsOf(state).map((text) => ({ text, isError: true })),
    ...(message ? [{ text: message }] : []),
    ...(measurements?.blank ? [measurements.blank] : []),
  ];
}

/**
 * @param {Notice[]} notices
 * @param {(changes: Query) => void} [apply] takes a remedy
 */
export function showNotices(notices, apply) {
  const paragraphs = notices.map(({ text, isError, remedy }) => {
    const paragraph = create("p", { className: isError ? "error" : "" }, text);
    if (remedy) {
      paragraph.append(create("button", { onclick: () => apply?.(remedy.changes) }, remedy.label));
    }
    return paragraph;
  });
  find("#notice", HTMLElement).replaceChildren(...paragraphs);
}

/** @param {Store} store */
export function bindNotices(store) {
  const noticesChanged = changeDetector();
  store.subscribe((state) => {
    const notices = noticesOf(state);
    if (noticesChanged(JSON.stringify(notices))) {
      showNotices(notices, (changes) => store.update(edit(changes)));
    }
  });
}
