// What the search box offers for its text: lists of places, and the places themselves.

import { getEntries } from "./gazetteer.js";
import { describePlace } from "./place.js";
import { sleep } from "./server.js";

/** @import { Entry } from "./gazetteer.js" */
/** @import { State } from "./state.js" */

/** @typedef {{label: string, detail?: string} & ({entry: Entry} | {search: string})} Suggestion */

/** @typedef {{search: string, items: Suggestion[], remark: string}} Suggestions */

/** A list shows while the box holds its title. */
const KINDS_BY_TITLE = new Map([
  ["Highest peaks", "peak"],
  ["Longest rivers", "river"],
  ["Largest lakes", "lake"],
  ["Largest islands", "island"],
  ["Mountain ranges", "range"],
  ["Seas", "sea"],
  ["Continents", "continent"],
]);

/** The server takes a while over each peak that it lists. */
const LIMIT = 8;

const TYPING_PAUSE_MS = 150;

/**
 * @param {Entry} entry
 * @returns {Suggestion}
 */
function suggestPlace(entry) {
  return { label: entry.properties.name, detail: describePlace(entry.properties), entry };
}

/**
 * @param {string} text
 * @returns {Suggestion[]}
 */
function suggestLists(text) {
  const titles = [...KINDS_BY_TITLE.keys()].filter((title) => title.toLowerCase().includes(text.toLowerCase()));
  return KINDS_BY_TITLE.has(text) ? [{ label: "Other lists", search: "" }] : titles.map((title) => ({ label: title, search: title }));
}

/**
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function loadSuggestions({ scene, search }, signal) {
  if (!scene?.world.name || search === undefined) {
    return { suggestions: undefined };
  }
  const text = search.trim();
  const kind = KINDS_BY_TITLE.get(text);
  const lists = suggestLists(text);
  if (!text) {
    return { suggestions: { search, items: lists, remark: "" } };
  }
  await sleep(kind ? 0 : TYPING_PAUSE_MS, signal);
  try {
    const entries = await getEntries(scene, { ...(kind ? { kind } : { q: text }), limit: LIMIT }, signal);
    const items = [...entries.map(suggestPlace), ...lists];
    const none = kind ? "This world has none." : "No place has that in its name.";
    return { suggestions: { search, items, remark: entries.length === 0 && (kind || lists.length === 0) ? none : "" } };
  } catch (error) {
    return { suggestions: { search, items: lists, remark: Object(error).message } };
  }
}
