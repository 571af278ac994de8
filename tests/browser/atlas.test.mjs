// /atlas.json, in MapLibre's validator and on a page of another origin.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { validateStyleMin } from "@maplibre/maplibre-gl-style-spec";

import { newTab } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

describe("the atlas", () => {
  const shared = withServerAndBrowser();
  const atlasOf = (query) => shared.daemon.json(`/atlas.json?${query}`);

  it("is valid for any terrain, and draws only the layers that the tiles have", async () => {
    const { worlds } = await shared.daemon.json("/worlds");
    const { vector_layers } = await shared.daemon.json("/tile.json?format=mvt");
    const queries = ["", "layer=relief", "format=mvt", "layer=terrain-rgb&size=65&edge=shared"];
    queries.push("width=0.01&elevation=1,2", "width=1e9&exaggeration=0", "world=terra&detail=3");
    for (const query of [...queries, ...worlds.map(({ name }) => `world=${name}`)]) {
      const style = await atlasOf(query);
      assert.deepEqual(validateStyleMin(style), [], query);
      for (const name of style.layers.flatMap((layer) => layer["source-layer"] ?? [])) {
        assert.ok(vector_layers.some(({ id }) => id === name), name);
      }
      for (const { tiles } of Object.values(style.sources)) {
        await shared.daemon.body(tiles[0].slice(shared.daemon.url.length).replace(/{.}/g, "0"));
      }
    }
  });

  it("draws no water on a world without air", async () => {
    const hasWater = ({ layers }) => layers.some((layer) => layer["source-layer"] === "water");
    assert.deepEqual([await atlasOf("world=earth"), await atlasOf("world=moon")].map(hasWater), [true, false]);
  });

  it("is drawn by the manual's recipe, labels and all, with no other host", async (t) => {
    const site = await serveScript(
      `${recipesUnder("The atlas", shared.daemon.url, "docs/vector.md")[0]}
      Object.assign(window, { shown: map, loaded: map.once("idle") });`,
      { width: 480, height: 420 },
    );
    const { page, errors, requests } = await newTab(shared.browser);
    t.after(() => page.close().then(site.stop));
    await page.goto(site.url);
    const drawn = await page.evaluate(async () => {
      await window.loaded;
      return window.shown.queryRenderedFeatures().map(({ layer }) => layer.id);
    });
    for (const id of ["river", "water", "contour", "index-contour", "peak-name", "island-name"]) {
      assert.ok(drawn.includes(id), id);
    }
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.map(({ origin }) => origin)), new Set([site.url, shared.daemon.url]));
  });
});
