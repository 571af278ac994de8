// The manual's recipes in Chromium, with and without a bundler.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { build } from "vite";

import { countColours, launch, newTab } from "../browser/browser.mjs";
import { recipesUnder } from "../browser/recipes.mjs";
import { serveFolder } from "../browser/sites.mjs";
import { daemonFor } from "../support/daemon.mjs";
import { project } from "./installed.mjs";

const [calls, map, importMap] = ["Calls", "MapLibre", "Bundlers"].map((heading) => recipesUnder(heading, "", "docs/javascript.md")[0]);

/** MapLibre is not what is under test, so both pages load it alike. */
const MAPLIBRE = "/node_modules/maplibre-gl/dist/maplibre-gl.mjs";
const BODY = '<link rel="icon" href="data:,"><div id="map" style="width: 300px; height: 240px"></div><script type="module" src="main.js"></script>';

fs.symlinkSync(path.resolve("src/web/node_modules/maplibre-gl"), `${project}/node_modules/maplibre-gl`);
fs.symlinkSync(path.resolve("docs/examples"), `${project}/examples`);
fs.writeFileSync(`${project}/main.js`, `${calls}${map.replace('"maplibre-gl"', `"${MAPLIBRE}"`)}
  Object.assign(window, { shown: map, loaded: map.once("idle"), elevations });`);
fs.writeFileSync(`${project}/bare.html`, importMap + BODY);
fs.writeFileSync(`${project}/empty.html`, importMap);
fs.writeFileSync(`${project}/index.html`, BODY);

let browser, host;
before(async () => ([browser, host] = await Promise.all([launch(), serveFolder("", project, { scripts: [".js", ".mjs"] })])));
after(() => browser.close().then(host.stop));

async function visit(t, file) {
  const tab = await newTab(browser);
  t.after(() => tab.page.close());
  await tab.page.goto(`${host.url}/${file}`);
  return tab;
}

async function assertDrawsTheRecipes(t, file) {
  const { page, errors } = await visit(t, file);
  await page.waitForFunction(() => window.loaded?.then(() => true));
  assert.ok((await countColours(page)) > 1000);
  assert.ok((await page.evaluate(() => window.elevations[0])) > 0);
  assert.deepEqual(errors, []);
}

test("with no bundler", (t) => assertDrawsTheRecipes(t, "bare.html"));

test("with Vite", async (t) => {
  await build({ root: project, base: "./", logLevel: "warn", build: { target: "es2022", rollupOptions: { external: [MAPLIBRE] } } });
  await assertDrawsTheRecipes(t, "dist/index.html");
});

test("the protocol has one's own worlds, and outlasts refusals, aborts and its closing", async (t) => {
  const { page } = await visit(t, "empty.html");
  const target = "tiles/1/0/1.png?world=isle&layer=relief&size=32";
  const found = await page.evaluate(async (target) => {
    const { createProtocol } = await import("noisetile/maplibre");
    const read = async (name) => [name, await (await fetch(`examples/${name}`)).arrayBuffer()];
    const files = Object.fromEntries(await Promise.all(["isle.json", "sketch.png"].map(read)));
    const protocol = createProtocol({ files, workers: 2 });
    const failure = (promise) => promise.catch(({ name, parameter, message }) => `${name} ${parameter}: ${message}`);
    const ask = (path, type, unwanted) => protocol({ url: `mine://${path}`, type }, unwanted);
    const unwanted = new AbortController();
    const abandoned = [1, 2, 3, 4].map((seed) => failure(ask(`${target}&seed=${seed}`, "image", unwanted)));
    const { tiles } = (await ask("tile.json?world=isle", "json")).data;
    const last = failure(ask(target, "image", unwanted));
    unwanted.abort();
    await Promise.all(abandoned);
    const refusals = await Promise.all([
      last,
      failure(ask("tile?world=isle&size=0")),
      failure(ask("nowhere")),
      failure(createProtocol({ files: { "isle.json": files["isle.json"] } })({ url: "mine://worlds" })),
    ]);
    protocol.close();
    return { tiles, refusals, tile: [...new Uint8Array((await ask(target, "image")).data)] };
  }, target);
  const daemon = await daemonFor(t, ["--worlds", "docs/examples"]);
  assert.deepEqual(Buffer.from(found.tile), await daemon.body(`/${target}`));
  assert.match(found.tiles[0], /^mine:\/\/tiles\/{z}\/{x}\/{y}.png\?world=isle/);
  [/^AbortError/, /^NoisetileError size:/, /nothing is at "\/nowhere"/, /isle.json.*sketch.png.*no file of this name/].forEach((pattern, i) =>
    assert.match(found.refusals[i], pattern),
  );
});
