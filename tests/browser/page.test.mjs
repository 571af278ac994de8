// The page at /, off its main path. No test depends on what a world looks like.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";

import { until } from "../support/daemon.mjs";
import { COARSE, PLAIN, SMALL, newTab } from "./browser.mjs";
import { serveScript, serveUnderPrefix } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

describe("the page", () => {
  const shared = withServerAndBrowser(["--worlds", "tests/e2e/worlds"]);
  const { open } = shared;

  it("flies from the globe down to real relief", async (t) => {
    const { page, explorer, errors, settle, button } = await open(t, "/?world=earth", SMALL);
    await button("3D").click();
    await page.waitForURL(/\/3d\/place=\d+$/);
    await settle();
    // The greatest drop from the centre, over the distance, to places 40 pixels away.
    const slope = await explorer.evaluate(({ map: { gl } }) => {
      const center = gl.getCenter();
      const step = (40 * 360) / 512 / 2 ** gl.getZoom();
      const around = [
        [step, 0],
        [-step, 0],
        [0, step / 2],
        [0, -step / 2],
      ];
      const slopes = around.map(([east, north]) => {
        const place = new center.constructor(center.lng + east, center.lat + north);
        const drop = gl.queryTerrainElevation(center) - gl.queryTerrainElevation(place);
        return drop / center.distanceTo(place);
      });
      return Math.max(...slopes);
    });
    assert.ok(slope > 0.05, `the slope is ${slope}`);
    const [aim, ground] = await explorer.evaluate(({ map: { gl } }) => [
      gl.getCenterElevation(),
      gl.queryTerrainElevation(gl.getCenter()),
    ]);
    assert.ok(Math.abs(aim / ground - 1) < 0.02, `the camera aims at ${aim}, not ${ground}`);
    const [backdrop, horizon] = await explorer.evaluate(({ map: { gl } }) => {
      gl.setZoom(6); // where it is a globe again
      const { style } = new Option();
      style.color = gl.getSky()["horizon-color"];
      return [gl.getContainer().style.backgroundColor, style.color];
    });
    assert.equal(backdrop, horizon, "a gap below the sky would show as a dark band");
    assert.deepEqual(errors, []);
  });

  it("says so when there is no peak to find", async (t) => {
    const { button, notice } = await open(t, "/?world=cone&elevation=-900,-1#3/10/20", SMALL);
    await button("Find a peak").click();
    await notice.getByText("has no peak").waitFor();
  });

  it("gives a reason at each bad value, and keeps them off the map and the link", async (t) => {
    const { page, pixels, type, notice } = await open(t, PLAIN, SMALL);
    const before = await pixels();
    await type("gain", "7");
    await type("seed", "abc");
    for (const [name, value] of Object.entries({ gain: "7", seed: "abc" })) {
      const { detail } = (await shared.daemon.get(`/tile?${name}=${value}`)).json();
      assert.equal(await page.locator(`#problem-${name}`).textContent(), detail);
      assert.ok((await notice.textContent()).includes(detail));
    }
    assert.ok((await pixels()) === before);

    await type("gain", "0.6");
    assert.ok(await page.locator("#problem-gain").isHidden());
    assert.ok((await pixels()) !== before);
    await page.waitForURL((url) => url.search === "?layer=relief&gain=0.6");
  });

  it("shows every digit, takes a time while playing, and slides back to defaults", async (t) => {
    const target = "/?octaves=3&frequency=0.0009765625";
    const { page, field, button, settle } = await open(t, target, SMALL);
    await field("octaves slider").press("End");
    await settle();
    assert.equal(await field("octaves").inputValue(), "auto");
    assert.ok(await field("frequency").evaluate((input) => input.scrollWidth <= input.clientWidth));

    const slider = page.getByRole("slider", { name: "Time" });
    await button("Play").click();
    await until(async () => Number(await field("time").inputValue()) > 0);
    await field("time").selectText();
    await page.keyboard.type("12.5\n", { delay: 50 });
    await settle();
    assert.equal(await slider.inputValue(), "12.5");
    await slider.press("Home");
    await page.waitForURL(/time=0#/);
  });

  it("draws a globe's normals as steep as suits each zoom, unless bump is set", async (t) => {
    const { page, requests, notice, button, settle } = await open(t, "/?world=moon&layer=normal&bump=0.0004", SMALL);
    const bumpDrawn = () => Number(requests.findLast(({ search }) => search.includes("size=512")).searchParams.get("bump"));
    assert.match(await notice.textContent(), /too gentle/);
    await button("Let bump follow the zoom").click();
    await settle();
    assert.ok(bumpDrawn() > 0.004, `${bumpDrawn()}`);
    assert.match(await notice.textContent(), /times as steep/);

    await page.evaluate(() => (location.hash = "#13/0/0"));
    await page.waitForURL(/normal#13\/0\/0\/0\/0$/);
    await settle();
    assert.equal(bumpDrawn(), 0, "the world's own");
    assert.ok(await notice.isHidden());
  });

  it("lifts the camera out of ground that rises around it", async (t) => {
    // The camera is to the south-west, where the cone's flank rises by 1 in 4.
    const { page, button, settle, view } = await open(t, "/?world=cone&layer=height#4/0/0/45/80", SMALL);
    await page.evaluate(() => (location.hash += "/3d"));
    await until(async () => (await button("3D").getAttribute("aria-pressed")) === "true");
    await settle();
    const { pitch, lon, lat } = await view();
    assert.ok(pitch < 70 && Math.hypot(lon, lat) < 1e-6, `the pitch is ${pitch}, at ${lon},${lat}`);
  });

  it("shows a time that is set on ground that stands still, until it is cleared", async (t) => {
    const { button, field, type } = await open(t, "/?world=haven&time=3#0/0/0", SMALL);
    assert.deepEqual([await field("time").isVisible(), await button("Play").isVisible()], [true, false]);
    await type("time", "");
    assert.ok(await field("time").isHidden());
  });

  it("gives a MapLibre snippet that draws the same pixels", async (t) => {
    const { page, button, snippet, pixels } = await open(t, "/?layer=height#3/10/20/40/30", SMALL);
    const expected = await pixels();
    await button("Use this terrain").click();
    const site = await serveScript(
      `import * as maplibregl from "maplibre-gl";
      ${await snippet("MapLibre").textContent()}
      window.pixels = map.once("idle").then(() => map.redraw().getCanvas().toDataURL());`,
      await page.locator("#map").boundingBox(),
    );
    const copy = await newTab(shared.browser, COARSE);
    t.after(() => copy.page.close().then(site.stop));
    await copy.page.goto(site.url);
    const difference = await copy.page.evaluate(async (theirs) => {
      const [a, b] = await Promise.all(
        [theirs, await window.pixels].map(async (url) => {
          const image = await createImageBitmap(await (await fetch(url)).blob());
          const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
          context.drawImage(image, 0, 0);
          return context.getImageData(0, 0, image.width, image.height).data;
        }),
      );
      return a.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b[i])), 0);
    }, expected);
    assert.ok(difference <= 2, `they differ by up to ${difference}`);
  });

  it("opens a link as people type it, and keeps the rest of a faulty one as text", async (t) => {
    const target = "/?Persistence=0.4&TYPE=Value&smoothness=1&size=9&<b>sead</b>=1#nonsense";
    const { page } = await open(t, target, SMALL);
    assert.equal(await page.getByLabel("gain", { exact: true }).inputValue(), "0.4");
    assert.equal(await page.getByLabel("type", { exact: true }).inputValue(), "value");
    assert.equal(await page.getByLabel("smoothing", { exact: true }).inputValue(), "linear");
    assert.match(await page.locator("#notice").textContent(), /^Left out.*<b>sead<\/b>/);
  });

  it("measures afresh after a zoom, and not in the sky or on a polar cap", async (t) => {
    const viewport = { width: 650, height: 300 };
    const target = "/?surface=sphere#9/10/20/0/80";
    const { page, explorer, errors, settle, read } = await open(t, target, { viewport });
    const canvas = page.locator("#map canvas");
    const pin = () => explorer.evaluate(({ store }) => store.state.pin);
    await canvas.click({ position: { x: 150, y: 200 } });
    await page.getByRole("button", { name: "Close the reading" }).click();
    assert.equal(await pin(), undefined);
    // The sky meets the ground 83 pixels down, and the true horizon is at 71.
    for (const y of [60, 76]) {
      await canvas.click({ position: { x: 2 * y, y } });
      assert.equal(await pin(), undefined);
    }

    await page.evaluate(() => (location.hash = "#-1/70/0"));
    await page.waitForURL(/#-1\/70\/0\/0\/0$/);
    await settle();
    await canvas.click({ position: { x: 5, y: 70 } });
    assert.equal(await pin(), undefined);
    const position = await explorer.evaluate(({ map }) => ({ ...map.gl.project([0, 88]) }));
    await canvas.click({ position });
    assert.match(await page.locator(".excuse").textContent(), /^The map ends at 85°/);

    await canvas.press("Enter");
    const coarse = await read("Height");
    await until(async () => {
      await page.getByRole("button", { name: "Zoom in" }).click();
      await settle();
      return (await read("Height")) !== coarse;
    });
    assert.deepEqual(errors, []);
  });

  it("keeps a world's knobs in the address, the tiles, the snippets and the downloads", async (t) => {
    const { page, errors, requests, button, settle, snippet } = await open(t, "/?world=terra&layer=height#0/0/0", SMALL);
    await page.getByLabel("Sea level slider").fill("300");
    await page.waitForURL((url) => url.searchParams.get("knobs") === "sea_level:300");
    await settle();
    assert.ok(requests.some(({ pathname, searchParams }) => pathname.startsWith("/tiles/") && searchParams.get("knobs") === "sea_level:300"));
    await button("Use this terrain").click();
    assert.match(decodeURIComponent(await snippet("curl").textContent()), /knobs=sea_level:300/);
    assert.match(decodeURIComponent(await page.getByRole("link", { name: "Heightmap" }).getAttribute("href")), /knobs=sea_level:300/);
    assert.deepEqual(errors, []);
  });

  it("offers URLs that work, under a path prefix and with a key", async (t) => {
    const proxy = await serveUnderPrefix("/terrain", shared.daemon.url);
    t.after(proxy.stop);
    const { page, errors, requests, button, field, snippet } = await open(
      t,
      `${proxy.url}/terrain/?layer=normal&key=a'%22%26b#3/10/20`,
      { ...SMALL, permissions: ["clipboard-read", "clipboard-write"] },
    );
    await field("seed").fill("9"); // with no Enter
    await button("Use this terrain").click();

    await page.getByRole("region", { name: "Tile URL" }).getByRole("button").click();
    await button("Copied").waitFor();
    const template = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(template.startsWith(`${proxy.url}/terrain/tiles/{z}/{x}/{y}.png?`), template);
    assert.equal(new URL(template).searchParams.get("key"), `a'"&b`);

    const tile = await shared.daemon.body("/tile?seed=9&layer=normal&z=4&x=8&y=7");
    const curl = await snippet("curl").textContent();
    const reply = await fetch(curl.match(/^curl '([^']+)' -o \S+$/)[1]);
    assert.ok(tile.equals(Buffer.from(await reply.arrayBuffer())));

    const saving = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    assert.ok(tile.equals(await readFile(await (await saving).path())));
    assert.equal((await saving).suggestedFilename(), "noise-seed9-normal-4-8-7.png");

    for (const [name, magic] of Object.entries({ Heightmap: "\x89PNG", GeoTIFF: "II*\0", glTF: "glTF" })) {
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
      assert.equal((await readFile(await file.path())).toString("latin1", 0, 4), magic);
      assert.ok((await snippet("render").textContent()).includes(`-o ${file.suggestedFilename()}`));
    }

    assert.ok(requests.every(({ pathname }) => pathname.startsWith("/terrain/")));
    assert.deepEqual(errors, []);
  });
});
