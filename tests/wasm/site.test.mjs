// `noisetile site`, and its page on a bare static host.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, before, test } from "node:test";

import { countColours, holdBack, launch, newTab, openMap } from "../browser/browser.mjs";
import { serveFolder } from "../browser/sites.mjs";
import { daemonFor, run, until } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

const PREFIX = "/my%20maps/isle";

/** A world with a base, a picture and a knob. */
const WORLDS = {
  "Mine.json": JSON.stringify({
    version: 1,
    title: "<b>Mine</b>",
    extends: "isle",
    knobs: { lift: { value: 0, range: [0, 300], title: "Lift" } },
    nodes: { ground: { add: ["base.ground", "lift"] } },
  }),
  "isle.json": fs.readFileSync("docs/examples/isle.json"),
  "sketch.png": fs.readFileSync("docs/examples/sketch.png"),
};

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function writeSite(t, ...words) {
  const [worlds, folder] = [scratchFolder(t), `${scratchFolder(t)}/new/site`];
  Object.entries({ ...WORLDS, "broken.json": "{" }).forEach(([name, file]) => fs.writeFileSync(`${worlds}/${name}`, file));
  const { status, stderr } = run(["site", "--worlds", worlds, ...words, "-o", folder]);
  assert.equal(status, 0, stderr);
  fs.rmSync(`${worlds}/broken.json`);
  return { worlds, folder };
}

async function host(t, folder) {
  const { url, stop } = await serveFolder(PREFIX, folder, { scripts: [".js"], ranges: false });
  t.after(stop);
  return `${url}${PREFIX}/`;
}

test("it refuses what it cannot show, and a folder of other files", (t) => {
  const folder = scratchFolder(t);
  fs.writeFileSync(`${folder}/index.html`, "mine");
  fs.writeFileSync(`${folder}/site.json`, '{"title": "a blog"}');
  const worlds = scratchFolder(t);
  execFileSync("gdal_translate", ["-q", "-b", "1", "-colorinterp", "gray", "-co", "COMPRESS=ZSTD", "docs/examples/sketch.png", `${worlds}/a.tif`]);
  fs.writeFileSync(`${worlds}/zstd.json`, JSON.stringify({ version: 1, output: "a", nodes: { a: { image: "a.tif" } } }));
  for (const [words, message] of [
    [["world=moon"], /name the site's folder/],
    [["-o", `${folder}/a`], /a site shows one world/],
    [["world=mine", "-o", `${folder}/a`], /needs --worlds/],
    [["world=moon", "size=64", "-o", `${folder}/a`], /chooses its own tiles/],
    [["world=moon", "layer=elevation", "-o", `${folder}/a`], /layer=elevation is floats/],
    [["world=moon", "-o", folder], /has files, but no site.json from noisetile/],
    [["world=zstd", "--worlds", worlds, "-o", `${folder}/a`], /a\.tif.*COMPRESS=DEFLATE/],
  ]) {
    const { status, stderr } = run(["site", ...words]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readdirSync(folder), ["index.html", "site.json"]);
});

test("a site is a few megabytes, replaces an earlier one, and shows its first picture before WebAssembly arrives", async (t) => {
  const { folder } = writeSite(t, "world=mine", "knobs=lift:50", "layer=vector");
  const left = () => [fs.readdirSync(`${folder}/world`).length, fs.readdirSync(`${folder}/tiles/0/0`)];
  assert.deepEqual(left(), [3, ["0.mvt"]]);
  assert.equal(run(["site", "world=earth", "seed=7", "-o", folder]).status, 0);
  assert.deepEqual(left(), [0, ["0.png"]]);
  const bytesIn = (path) => (fs.statSync(path).isFile() ? fs.statSync(path).size : fs.readdirSync(path).reduce((sum, name) => sum + bytesIn(`${path}/${name}`), 0));
  assert.ok(bytesIn(folder) < 6e6);

  const { page, errors } = await newTab(browser);
  t.after(() => page.close());
  await holdBack(page, "**/noisetile.wasm");
  await page.goto(`${await host(t, folder)}?utm_source=a#4/5/-105`);
  await page.evaluate(async () => void (window.shown = (await import(new URL("assets/main.js", location))).explorer.map.gl));
  await until(async () => (await countColours(page)) > 1000, "a picture");
  assert.match(page.url(), /\?world=earth&seed=7&layer=satellite#4\//);
  assert.deepEqual(errors, []);

  await page.goto(`file://${folder}/index.html`);
  await page.getByText("This map needs a web server").waitFor();
});

test("its map is the server's, with knobs, 3D, the atlas, search and downloads", async (t) => {
  const { worlds, folder } = writeSite(t, "world=mine", "layer=relief");
  const [url, daemon] = await Promise.all([host(t, folder), daemonFor(t, ["--worlds", worlds])]);
  const site = await openMap(browser, `${url}?world=earth&layer=relief#21/1/1`);
  t.after(() => site.page.close());
  assert.equal(await site.page.locator("h1").textContent(), "<b>Mine</b>");

  /** The server's page draws the same pixels at the same address. */
  async function assertAsServed() {
    const pixels = await site.pixels();
    await site.page.waitForURL(/world=mine/);
    const address = await site.explorer.evaluate(async ({ store }) => {
      const [{ formatAddress }, { addressOf }] = await Promise.all(["address", "state"].map((name) => import(new URL(`assets/${name}.js`, location))));
      return formatAddress(addressOf(store.state));
    });
    const served = await openMap(browser, address.replace(url, `${daemon.url}/`));
    assert.ok(pixels === (await served.pixels()), address);
    await served.page.close();
    return pixels;
  }

  await assertAsServed();
  await site.button("Home").click();
  const low = await site.pixels();
  await site.page.locator("#knob-list input:not([type=range])").fill("100");
  await site.page.keyboard.press("Enter");
  assert.notEqual(await assertAsServed(), low);

  await site.option("atlas").check();
  await site.settle();
  assert.ok(await site.explorer.evaluate(({ map }) => map.gl.queryRenderedFeatures().length > 0));

  await site.option("relief").check();
  const [peak] = (await daemon.json("/gazetteer?world=mine&knobs=lift:100&kind=peak&limit=1")).features;
  await site.field("Search places").fill(peak.properties.name);
  await site.page.getByRole("option", { name: peak.properties.name }).first().click();
  await site.page.waitForURL(/\/3d\/.*place=/);
  await site.settle();
  assert.ok(await site.explorer.evaluate(({ map: { gl } }) => gl.queryTerrainElevation(gl.getCenter()) > 0));

  await site.button("Use this terrain").click();
  await site.page.waitForFunction(() => [...document.querySelectorAll("#share img")].every((image) => image.naturalWidth > 0));
  const link = site.page.locator("#download");
  const [download] = await Promise.all([site.page.waitForEvent("download"), link.click()]);
  assert.deepEqual(fs.readFileSync(await download.path()), await daemon.body((await link.getAttribute("href")).replace(url, "/")));
  assert.deepEqual(await site.page.locator("#share h3:visible").allTextContents(), ["Link"]);
  assert.deepEqual(site.errors, []);
  assert.deepEqual(site.requests.filter(({ href }) => !href.replace(/^blob:.*/, url).startsWith(url) && !href.startsWith("data:")), []);
});
