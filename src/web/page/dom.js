/**
 * An element of index.html.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}`);
  }
  return element;
}

/**
 * A new element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, so that screen readers don't announce it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives `parent` a child for each item. One whose key was there before is left in place, and so
 * keeps the focus, a selection, or a press that has yet to become a click.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} createChild
 * @param {(item: Item) => string} [keyOf]
 */
export function showList(parent, items, createChild, keyOf = JSON.stringify) {
  const old = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const children = items.map((item) => {
    const key = keyOf(item);
    const child = old.get(key) ?? createChild(item);
    old.delete(key);
    keys.set(child, key);
    return child;
  });
  [...parent.children].filter((child) => !children.includes(child)).forEach((child) => child.remove());
  children.forEach((child, i) => {
    if (parent.children[i] !== child) {
      parent.insertBefore(child, parent.children[i] ?? null);
    }
  });
}

/** A browser never asks again for an image that failed. */
export function reloadBrokenImages() {
  for (const image of document.images) {
    if (image.src && image.complete && image.naturalWidth === 0) {
      image.setAttribute("src", image.src);
    }
  }
}

/** A browser may still be reading a file for this long after the click that saves it. */
const SAVING_MS = 60_000;

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function saveFile(contents, name) {
  const link = create("a", { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}
