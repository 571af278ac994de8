// What is on screen, as URLs and commands.

import { formatAddress } from "./address.js";
import { centreTile, filesOf } from "./files.js";
import { groundOf, tileTemplate, urlOf } from "./query.js";
import { atlasUrl } from "./scripts.js";
import { addressOfView } from "./state.js";

/** @import { Cutout } from "./cutout.js" */
/** @import { Measurements } from "./measurements.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{title: string, hint: string, text: string}} Snippet */

/**
 * @param {Scene} scene
 * @param {Cutout} cutout
 * @returns {Snippet}
 */
export function renderSnippet(scene, cutout) {
  const { heightmap, geotiff, level } = filesOf(scene, cutout);
  const needs = scene.world.name && !scene.world.built_in ? ", given your --worlds" : "";
  const hint = `this view's files${needs}; raise size for more detail`;
  return { title: "render", hint, text: [heightmap, geotiff, level].flatMap((file) => file?.command ?? []).join("\n") };
}

/**
 * @param {Scene} scene of plain noise on the plane
 * @returns {Snippet}
 */
function shaderSnippet({ query }) {
  const command = (/** @type {string} */ language, /** @type {string} */ ending) =>
    `curl '${urlOf("shader", { ...groundOf(query), language })}' -o noise.${ending}`;
  return { title: "Shader", hint: "this noise on a GPU, in GLSL or for Godot", text: `${command("glsl", "glsl")}\n${command("godot", "gdshader")}` };
}

/**
 * @param {Measurements} measurements
 * @returns {Snippet[]}
 */
export function snippetsOf(measurements) {
  const { scene, view } = measurements;
  const { url, name } = centreTile(measurements);
  const link = formatAddress(addressOfView(scene, view));
  const style = scene.atlas
    ? { hint: "the atlas, for MapLibre", text: atlasUrl(scene) }
    : { hint: "for MapLibre, with 3D terrain", text: urlOf("style.json", scene.query) };
  return [
    { title: "Link", hint: "this view", text: link },
    { title: "Tile URL", hint: "for any XYZ client", text: tileTemplate(scene.picture.query) },
    { title: "curl", hint: "this tile", text: `curl '${url}' -o ${name}` },
    { title: "Style URL", ...style },
    ...(scene.world.name || scene.globe ? [] : [shaderSnippet(scene)]),
  ];
}
