export { NoisetileError } from "./instance.js";
export { Terrain, open, openWorld, version } from "./terrain.js";

/** @typedef {import("./instance.js").Files} Files */
/** @typedef {import("./terrain.js").Image} Image */
/** @typedef {import("./terrain.js").Query} Query */
/** @typedef {import("./terrain.js").Samples} Samples */
/** @typedef {import("./terrain.js").Shape} Shape */
/** @typedef {import("./terrain.js").Thing} Thing */
