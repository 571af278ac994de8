// Whatever keeps the map from showing what was asked for, in words over it.

import { worldNamed } from "./catalog.js";
import { create, find, showList } from "./dom.js";
import { edit, isRefused } from "./state.js";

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

const SOLVED_KINDS = ["plates", "drain"];
const SOLVED_FOR = ["world", "seed", "knobs"];

/** @param {Mistake} mistake */
function describeMistake({ file, line, detail }) {
  return `${file}${line > 0 ? `, line ${line}` : ""}: ${detail}`;
}

/**
 * The server refuses a world whose file has a mistake in that mistake's words, which show already.
 * @param {State} state
 * @param {string | undefined} parameter one that was refused
 */
export function repeatsMistake({ catalog, query }, parameter) {
  return parameter === "world" && catalog.mistakes.some(({ world }) => world === query.world);
}

/**
 * @param {State} state
 * @returns {string[]}
 */
export function errorsOf(state) {
  const { catalog, scene, failure, outage } = state;
  const refusals = [...(scene?.refusals ?? [])].filter(([name]) => isRefused(state, name));
  return [
    ...(outage ? [outage] : []),
    ...(failure && !repeatsMistake(state, failure.parameter) ? [failure.message] : []),
    ...refusals.flatMap(([name, reason]) => (repeatsMistake(state, name) ? [] : `Not applied: ${reason}`)),
    ...catalog.mistakes.map(describeMistake),
  ];
}

/**
 * @param {State} state
 * @returns {Notice[]}
 */
function noticesOf(state) {
  const { catalog, query, message, measurements } = state;
  return [
    ...errorsOf(state).map((text) => ({ text, isError: true })),
    ...worldNamed(catalog, query.world).hints.map((text) => ({ text })),
    ...(message ? [{ text: message }] : []),
    ...(measurements?.remark ? [measurements.remark] : []),
  ];
}

/**
 * @param {Notice[]} notices
 * @param {(changes: Query) => void} [apply] takes a remedy
 */
export function showNotices(notices, apply) {
  showList(find("#notice", HTMLElement), notices, ({ text, isError, remedy }) => {
    const paragraph = create("p", { className: isError ? "error" : "" }, text);
    if (remedy) {
      paragraph.append(create("button", { onclick: () => apply?.(remedy.changes) }, remedy.label));
    }
    return paragraph;
  });
}

/**
 * Whether the map waits for a planet, or rivers, that the server has to solve first.
 * @param {State} state
 */
function isSolving({ catalog, query, drawn, failure, outage, scene }) {
  const isNew = SOLVED_FOR.some((name) => !drawn || query[name] !== drawn.request.query[name]);
  const isSolved = worldNamed(catalog, query.world).nodes.some(({ kind }) => SOLVED_KINDS.includes(kind));
  return isNew && isSolved && !failure && !outage && (drawn !== scene || scene?.request.query !== query);
}

/** @param {Store} store */
export function bindNotices(store) {
  store.subscribe((state) => (find("#working", HTMLElement).hidden = !isSolving(state)));
  store.subscribe((state) => showNotices(noticesOf(state), (changes) => store.update(edit(changes))));
}
