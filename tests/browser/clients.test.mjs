// The recipes of docs/clients.md, run on a page of another origin than the server's.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { describe, it } from "node:test";

import { buildSync } from "esbuild";

import { scratchFolder } from "../support/files.mjs";
import { countColours, newTab, readPixels } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

// Each resolves once its library has all the tiles in view.
const LOADED = {
  MapLibre: `map.once("idle")`,
  Leaflet: `new Promise((done) => map.eachLayer((layer) => layer.on("load", done)))`,
  OpenLayers: `new Promise((done) => map.once("rendercomplete", done))`,
};

describe("map clients", () => {
  const shared = withServerAndBrowser();

  /** Runs a script that makes a `map`. Returns its page, and the paths of the tiles it loaded. */
  async function run(t, library, script) {
    const site = await serveScript(`${script}
      Object.assign(window, { shown: map, loaded: ${LOADED[library]} });`);
    const { page, errors } = await newTab(shared.browser);
    t.after(() => page.close().then(site.stop));
    const tiles = [];
    page.on("response", (response) => {
      const { origin, pathname } = new URL(response.url());
      if (origin === shared.daemon.url && pathname.startsWith("/tiles/") && response.ok()) {
        tiles.push(pathname);
      }
    });
    await page.goto(site.url);
    await page.evaluate(() => window.loaded?.then(() => {}));
    assert.deepEqual(errors, []);
    assert.notEqual(tiles.length, 0);
    return { page, tiles };
  }

  const runRecipe = (t, library, index) =>
    run(t, library, recipesUnder(library, shared.daemon.url)[index]);

  async function assertImagesShow(page) {
    const widths = await page
      .locator("img.leaflet-tile")
      .evaluateAll((images) => images.map((image) => image.naturalWidth));
    assert.deepEqual(new Set(widths), new Set([256]));
  }

  it("MapLibre draws /style.json", async (t) => {
    const { page } = await runRecipe(t, "MapLibre", 0);
    assert.ok((await countColours(page)) > 20);
  });

  it("MapLibre takes its terrain from /tile.json", async (t) => {
    const { page } = await runRecipe(t, "MapLibre", 1);
    const { lng, lat, shown } = await page.evaluate(() => {
      const center = window.shown.getCenter();
      return { ...center, shown: window.shown.queryTerrainElevation(center) };
    });
    const { elevation } = await shared.daemon.json(`/point?world=earth&lon=${lng}&lat=${lat}&z=11`);
    assert.ok(elevation > 1000, `the recipe should open on mountains, not at ${elevation} m`);
    assert.ok(Math.abs(shown - elevation) < 25, `${shown} against ${elevation}`);
  });

  it("Leaflet shows the Mercator map", async (t) => {
    const { page } = await runRecipe(t, "Leaflet", 0);
    await assertImagesShow(page);
  });

  it("Leaflet shows the endless plane, at negative z, x and y", async (t) => {
    const { page, tiles } = await runRecipe(t, "Leaflet", 1);
    await assertImagesShow(page);
    assert.ok(tiles.includes("/tiles/-1/-1/-1.png"), String(tiles));
  });

  it("OpenLayers draws the tiles", async (t) => {
    const { page } = await runRecipe(t, "OpenLayers", 0);
    assert.ok((await countColours(page)) > 20);
  });

  it("deck.gl draws ground with no cracks, and asks no other host", async (t) => {
    const [command, recipe] = recipesUnder("deck.gl", shared.daemon.url);
    const folder = scratchFolder(t);
    symlinkSync(resolve("tests/node_modules"), `${folder}/node_modules`);
    execSync(command, { cwd: folder });
    const contents = `${recipe}; Object.assign(window, { shown: map, terrain });`;
    const stdin = { contents, resolveDir: folder };
    const [bundle] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
    const site = await serveScript(bundle.text, { folder });
    const { page, errors, requests } = await newTab(shared.browser);
    t.after(() => page.close().then(site.stop));
    await page.goto(site.url);
    await page.waitForFunction(() => window.terrain?.isLoaded && window.terrain.state.zRange);

    const pixels = await readPixels(page);
    assert.ok(new Set(pixels).size > 1000);
    assert.equal(pixels.filter((pixel) => pixel >>> 24 < 255).length, 0);
    assert.deepEqual(errors, []);
    const origins = new Set(requests.map(({ origin }) => origin));
    assert.deepEqual(origins, new Set([site.url, shared.daemon.url]));
  });

  // This field is smooth within a pixel, so interpolation adds little to the encoding's step. It is
  // steep enough that a shift of half a pixel would be metres.
  for (const layer of ["terrain-rgb", "terrarium"]) {
    it(`MapLibre's elevation from ${layer} agrees with /point`, async (t) => {
      const field = "seed=5&frequency=1024&octaves=1";
      const url = `${shared.daemon.url}/tile.json?${field}&layer=${layer}`;
      const { page } = await run(
        t,
        "MapLibre",
        `import { Map } from "maplibre-gl";
        const sources = { ground: { type: "raster-dem", url: "${url}" } };
        const style = { version: 8, sources, layers: [], terrain: { source: "ground" } };
        const map = new Map({ container: "map", style, center: [-71.3, 12.4], zoom: 13 });`,
      );
      for (const [lon, lat] of [
        [-71.3, 12.4],
        [-71.304, 12.403],
        [-71.297, 12.398],
      ]) {
        const shown = await page.evaluate(
          (at) => window.shown.queryTerrainElevation(at),
          [lon, lat],
        );
        const { elevation } = await shared.daemon.json(`/point?${field}&lon=${lon}&lat=${lat}`);
        assert.ok(Math.abs(shown - elevation) < 0.1, `${shown} against ${elevation}`);
      }
    });
  }
});
