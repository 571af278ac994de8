// The search box: a combobox, whose options are the state's suggestions.

import { create, find, setText, showList } from "./dom.js";
import { visit } from "./state.js";
import { changeDetector } from "./store.js";

/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */
/** @import { Suggestion } from "./suggestions.js" */

/**
 * Whether the suggestions are for what the box now holds. A closed box needs none.
 * @param {State} state
 */
function isAnswered({ search, suggestions }) {
  return search === undefined || suggestions?.search === search;
}

class SearchBox {
  #field = find("#search-field", HTMLInputElement);
  #list = find("#search-list", HTMLElement);
  #searchChanged = changeDetector();

  /** @param {Store} store */
  constructor(store) {
    const field = this.#field;
    this.store = store;
    field.oninput = field.onclick = () => this.#search(field.value);
    field.onfocus = () => {
      field.select();
      this.#search(field.value);
    };
    field.onblur = () => this.#search(undefined);
    field.onkeydown = (event) => this.#press(event);
    find("#search-popup", HTMLElement).onmousedown = (event) => event.preventDefault(); // the field keeps the focus
  }

  /** @param {string | undefined} search */
  #search(search) {
    this.store.update({ search, highlighted: undefined });
  }

  /** @param {Suggestion} suggestion */
  #choose(suggestion) {
    if ("search" in suggestion) {
      this.#search(suggestion.search);
    } else {
      this.store.update({ ...visit(suggestion.entry), labels: true });
      find("#map canvas", HTMLElement).focus(); // which also puts a phone's keyboard away
    }
  }

  /** Enter may come before the answer, and then takes the best of it. */
  async #chooseHighlighted() {
    const typed = this.store.state.search;
    const { search, suggestions, highlighted = 0 } = await this.store.until(isAnswered);
    const suggestion = suggestions?.items[highlighted];
    if (suggestion && search === typed) {
      this.#choose(suggestion);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { search, suggestions, highlighted } = this.store.state;
    const count = suggestions?.items.length;
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) {
      return;
    }
    if (event.key === "Escape") {
      this.#field.value = search === undefined ? "" : search;
      this.#search(undefined);
    } else if (search === undefined && (by || event.key === "Enter")) {
      this.#search(this.#field.value);
    } else if (event.key === "Enter") {
      this.#chooseHighlighted();
    } else if (by && count) {
      event.preventDefault();
      this.store.update({ highlighted: ((highlighted ?? (by > 0 ? -1 : 0)) + by + count) % count });
    }
  }

  /** @param {Suggestion} suggestion */
  #createOption(suggestion) {
    const { label, detail } = suggestion;
    const parts = detail ? [create("bdi", {}, label), " ", create("span", { className: "hint" }, detail)] : [label];
    return create("li", { role: "option", onclick: () => this.#choose(suggestion) }, ...parts);
  }

  /** @param {State} state */
  show(state) {
    const { search, suggestions, highlighted } = state;
    const field = this.#field;
    const isOpen = search !== undefined;
    const { items = [], remark = "" } = (isOpen && suggestions) || {};
    if (this.#searchChanged(search) && isOpen && field.value !== search) {
      field.value = search;
    }
    field.ariaExpanded = String(isOpen);
    this.#list.ariaBusy = String(!isAnswered(state));
    setText(find("#search-remark", HTMLElement), isAnswered(state) ? remark : "Searching…");
    showList(this.#list, items, (item) => this.#createOption(item));
    [...this.#list.children].forEach((option, i) => Object.assign(option, { id: `option-${i}`, ariaSelected: String(i === highlighted) }));
    const option = this.#list.children[highlighted ?? -1];
    field.setAttribute("aria-activedescendant", option?.id ?? "");
    option?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Store} store */
export function bindSearch(store) {
  const box = new SearchBox(store);
  store.subscribe((state) => box.show(state));
}
