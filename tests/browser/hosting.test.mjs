// The recipes of docs/hosting.md, on a static server. No noisetile runs while the maps are drawn.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, before, describe, it } from "node:test";

import { program, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { countColours, launch, newTab } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";

describe("static hosting", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());

  /** Runs a section's command and then its script, each changed by `edit`. */
  async function host(t, heading, edit = (text) => text) {
    const folder = scratchFolder(t);
    const [command, script] = recipesUnder(heading, "", "docs/hosting.md").map(edit);
    const site = await serveScript(
      `${script.replace("https://maps.example", "")}
      Object.assign(window, { shown: map, loaded: map.once("idle") });`,
      { folder },
    );
    const { page, errors, requests } = await newTab(browser);
    t.after(() => page.close().then(site.stop));
    const words = command.replace("https://maps.example", site.url).trim().split(" ").slice(1);
    const { status, stderr } = spawnSync(program, words, { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, stderr);

    await page.goto(site.url);
    await page.evaluate(() => window.loaded?.then(() => {}));
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.map(({ origin }) => origin)), new Set([site.url]));
    assert.ok((await countColours(page)) > 20);
    return page;
  }

  it("MapLibre stands on the elevations of a PMTiles archive", async (t) => {
    const daemon = await startDaemon();
    const { elevation } = await daemon.json("/point?world=earth&lon=-70.39&lat=17.69&z=9");
    await daemon.stop();
    const page = await host(t, "One file", (text) =>
      text.replace('container: "map"', "$&, center: [-70.39, 17.69], zoom: 11, pitch: 0"),
    );
    const shown = await page.evaluate(() => window.shown.queryTerrainElevation([-70.39, 17.69]));
    assert.ok(elevation > 1000 && Math.abs(shown - elevation) < 50, `${shown} against ${elevation}`);
  });

  it("MapLibre draws the contours of a vector archive", async (t) => {
    const page = await host(t, "One file", (text) =>
      text
        .replace("layer=terrarium", "format=mvt")
        .replace('container: "map"', "$&, center: [-70.39, 17.69], zoom: 11"),
    );
    const drawn = await page.evaluate(() =>
      window.shown.queryRenderedFeatures().map(({ sourceLayer }) => sourceLayer),
    );
    assert.ok(drawn.includes("contour"), String(drawn));
  });

  it("MapLibre draws a folder", (t) => host(t, "A folder"));
});
