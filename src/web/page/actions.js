// What the page's buttons do.

import { find } from "./dom.js";
import { beginStep, edit, goHome, isCurrent, toggleLabels, toggleSolid, visit } from "./state.js";
import { findPeak } from "./visit.js";

/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

/** From further out than this, a planet's mountains are too small to stand out. */
const PLANET_ZOOM = 4;

/**
 * The scene and view that a click refers to. It may itself have ended an edit, which comes first.
 * @param {Store} store
 */
async function whenArrived(store) {
  const { scene, view } = await store.until((state) => isCurrent(state) && !state.destination);
  return /** @type {Required<State>} */ ({ scene, view });
}

/**
 * @param {Store} store
 * @returns {Promise<Partial<State>>}
 */
async function planFlight(store) {
  const { scene, view } = await whenArrived(store);
  const peak = await findPeak(scene, view);
  return peak ? visit(peak) : { message: "This world has no peak." };
}

/**
 * Any step that the user takes meanwhile calls it off.
 * @param {Store} store
 */
async function flyToPeak(store) {
  store.update({ ...beginStep(), message: "Looking for a peak…" });
  const { step } = store.state;
  const change = await planFlight(store).catch(({ message }) => ({ message }));
  if (store.state.step === step) {
    store.update(change);
  }
}

/** @param {State} state */
function showsWholePlanet({ scene, view }) {
  return scene?.globe && scene.world.name && view && view.zoom < PLANET_ZOOM;
}

/**
 * Plain noise has no named places, and the atlas always has its labels.
 * @param {State} state
 */
function showButtons({ solid, labels, query, scene }) {
  find("#solid", HTMLElement).ariaPressed = String(solid);
  find("#names", HTMLElement).hidden = find("#peak", HTMLElement).hidden = !query.world;
  Object.assign(find("#labels", HTMLElement), { ariaPressed: String(labels), hidden: Boolean(scene?.atlas) });
}

/** @param {Store} store */
export function bindButtons(store) {
  const actions = {
    reseed: () => store.update(edit({ seed: String(1 + Math.floor(Math.random() * 999_999)) })),
    solid: () =>
      !store.state.solid && showsWholePlanet(store.state)
        ? flyToPeak(store)
        : store.update(toggleSolid),
    labels: () => store.update(toggleLabels),
    peak: () => flyToPeak(store),
    home: () => store.update(goHome),
    use: () => store.update({ sharing: true, playing: false }),
  };
  for (const [id, action] of Object.entries(actions)) {
    const button = find(`#${id}`, HTMLButtonElement);
    button.onclick = () => {
      button.focus(); // ends the edit in a field, which a tap alone doesn't in Safari
      action();
    };
  }
  store.subscribe(showButtons);
}
