// The page at /, used as a visitor would. No test depends on what a world looks like.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { until } from "../support/daemon.mjs";
import { openMap } from "./browser.mjs";
import { serveUnderPrefix } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

const PLAIN = "/?layer=relief#3/10/20";

// 3D is slow in software, so its tests leave the map a small strip beside the panel.
const SMALL = { viewport: { width: 650, height: 220 } };

describe("the page", () => {
  const shared = withServerAndBrowser();

  async function open(t, target, options) {
    const url = new URL(target, shared.daemon.url).href;
    const tab = await openMap(shared.browser, url, options);
    t.after(() => tab.page.close());
    const button = (name) => tab.page.getByRole("button", { name, exact: true });
    return { ...tab, button };
  }

  it("opens on earth as a globe, with plain noise a click away", async (t) => {
    const { page, explorer, errors, requests, settle } = await open(t, "/");
    const projection = () => explorer.evaluate(({ map }) => String(map.gl.getProjection()?.type));
    assert.ok(await page.getByRole("radio", { name: "Earth" }).isChecked());
    assert.match(await projection(), /vertical-perspective/);
    assert.ok(await page.getByLabel("type", { exact: true }).isHidden());

    await page.getByRole("radio", { name: "Plain noise" }).check();
    await settle();
    assert.equal(await projection(), "mercator");
    assert.ok(await page.getByLabel("type", { exact: true }).isVisible());
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.map(({ origin }) => origin)), new Set([shared.daemon.url]));
  });

  it("changes the pixels with each kind of control", async (t) => {
    const { page, errors, pixels, type, button } = await open(t, PLAIN);
    const first = await pixels();
    const seen = new Set([first]);
    const steps = [
      () => type("seed", "12"),
      () => button("New seed").click(),
      () => page.getByLabel("type", { exact: true }).selectOption("simplex"),
      () => page.getByLabel("frequency slider").press("ArrowRight"),
      () => page.getByRole("slider", { name: "Time" }).fill("1"),
      () => page.getByRole("radio", { name: "normal" }).check(),
      () =>
        page
          .getByText("More parameters")
          .click()
          .then(() => type("bump", "0.05")),
    ];
    for (const step of steps) {
      await step();
      const now = await pixels();
      assert.ok(!seen.has(now), `no change from ${step}`);
      seen.add(now);
    }
    assert.deepEqual(errors, []);
  });

  it("restores the whole view from a link", async (t) => {
    const first = await open(t, PLAIN, SMALL);
    await first.type("seed", "-41");
    await first.button("3D").click();
    await first.page.locator("#map canvas").press("Shift+ArrowLeft");
    await first.page.waitForURL(/seed=-41.*#[^/]+\/[^/]+\/[^/]+\/-15\/60\/3d$/);
    await first.settle();
    const view = await first.view();

    const second = await open(t, first.page.url(), SMALL);
    assert.equal(await second.page.getByLabel("seed", { exact: true }).inputValue(), "-41");
    assert.equal(await second.button("3D").getAttribute("aria-pressed"), "true");
    for (const [name, value] of Object.entries(await second.view())) {
      assert.ok(Math.abs(value - view[name]) < 0.01, `${name}: ${value} against ${view[name]}`);
    }
    assert.deepEqual([...first.errors, ...second.errors], []);
  });

  for (const [target, name] of [
    ["/", "3D"],
    ["/?layer=relief", "Find a peak"],
  ]) {
    it(`shows real relief after "${name}" on ${target}`, async (t) => {
      const { page, explorer, errors, settle, button } = await open(t, target, SMALL);
      await button(name).click();
      await page.waitForURL(/\/3d$/);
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
      assert.deepEqual(errors, []);
    });
  }

  it("shows the server's error beside its control, and keeps the map", async (t) => {
    const { page, pixels, type } = await open(t, PLAIN);
    const before = await pixels();
    const { detail } = (await shared.daemon.get("/tile?gain=7")).json();
    await type("gain", "7");
    assert.equal(await page.locator("#problem-gain").textContent(), detail);
    assert.ok((await pixels()) === before);

    await type("gain", "0.6");
    assert.ok(await page.locator("#problem-gain").isHidden());
    assert.ok((await pixels()) !== before);
  });

  it("opens a link as people type it, and keeps the rest of a faulty one as text", async (t) => {
    const target = "/?Persistence=0.4&TYPE=Value&smoothness=1&size=9&<b>sead</b>=1#nonsense";
    const { page } = await open(t, target);
    assert.equal(await page.getByLabel("gain", { exact: true }).inputValue(), "0.4");
    assert.equal(await page.getByLabel("type", { exact: true }).inputValue(), "value");
    assert.equal(await page.getByLabel("smoothing", { exact: true }).inputValue(), "linear");
    assert.match(await page.locator("#notice").textContent(), /^Left out.*<b>sead<\/b>/);
  });

  it("plays time with no blank frame and no backlog, on a slow network", async (t) => {
    const { page, explorer, errors, settle, button } = await open(t, PLAIN);
    const pending = [];
    const times = new Set();
    let mostTimesPending = 0;
    await page.route("**/tiles/**", async (route) => {
      const time = new URL(route.request().url()).searchParams.get("time");
      times.add(time);
      pending.push(time);
      mostTimesPending = Math.max(mostTimesPending, new Set(pending).size);
      await sleep(100 * pending.length);
      pending.splice(pending.indexOf(time), 1);
      await route.continue();
    });
    const frames = await explorer.evaluateHandle(({ map: { gl } }) => {
      const frames = { drawn: 0, blank: 0 };
      const context = new OffscreenCanvas(16, 16).getContext("2d", { willReadFrequently: true });
      gl.on("render", () => {
        context.reset();
        context.drawImage(gl.getCanvas(), 0, 0, 16, 16);
        const { data } = context.getImageData(0, 0, 16, 16);
        frames.drawn++;
        frames.blank += data.some((byte, i) => i % 4 === 3 && byte < 255) ? 1 : 0;
      });
      return frames;
    });

    await button("Play").click();
    await until(() => times.size >= 4);
    await button("Pause").click();
    for (const time of ["1", "2", "3", "4"]) {
      await page.getByRole("slider", { name: "Time" }).fill(time);
    }
    await settle();

    const { drawn, blank } = await frames.jsonValue();
    assert.ok(drawn >= 4);
    assert.equal(blank, 0);
    assert.equal(mostTimesPending, 1);
    assert.equal([...times].at(-1), "4");
    assert.deepEqual(errors, []);
  });

  it("asks again for a tile that a busy server refused", async (t) => {
    const { page, errors, requests, settle } = await open(t, PLAIN);
    const asked = () => requests.filter(({ pathname }) => pathname === "/tiles/5/17/15.png");
    await page.route("**/tiles/5/17/15.png*", (route) => route.fulfill({ status: 503 }), {
      times: 1,
    });
    await page.evaluate(() => (location.hash = "#5/10/20"));
    await until(() => asked().length === 2);
    await settle();
    assert.equal(errors.length, 1, String(errors)); // the browser's own note of the 503
    assert.ok(await page.locator("#notice").isHidden());
  });

  it("measures by keyboard and by click", async (t) => {
    const { page } = await open(t, "/?octaves=3&layer=hillshade&elevation=0,900#3/10/20");
    const point = await shared.daemon.json("/point?octaves=3&elevation=0,900&lon=20&lat=10");
    const cells = page.locator(".reading dd");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.ok(Math.abs(parseFloat(await cells.nth(0).textContent()) - point.elevation) < 0.051);
    assert.ok(Math.abs(parseFloat(await cells.nth(1).textContent()) / point.slope - 1) < 0.01);

    await page.keyboard.press("Escape");
    assert.equal(await cells.count(), 0);
    await page.locator("#map canvas").click({ position: { x: 60, y: 250 } });
    assert.ok(parseFloat(await cells.last().textContent()) < 20);
  });

  it("offers URLs that work, under a path prefix and with a key", async (t) => {
    const proxy = await serveUnderPrefix("/terrain", shared.daemon.url);
    t.after(proxy.stop);
    const { page, errors, requests, button } = await open(
      t,
      `${proxy.url}/terrain/?seed=9&layer=normal&key=a'%22%26b#3/10/20`,
      { permissions: ["clipboard-read", "clipboard-write"] },
    );
    const snippet = (name) => page.getByRole("region", { name, exact: true });
    await button("Use this terrain").click();

    await snippet("Tile URL").getByRole("button").click();
    await button("Copied").waitFor();
    const template = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(template.startsWith(`${proxy.url}/terrain/tiles/{z}/{x}/{y}.png?`), template);
    assert.equal(new URL(template).searchParams.get("key"), `a'"&b`);

    const tile = await shared.daemon.body("/tile?seed=9&layer=normal&z=4&x=8&y=7");
    const curl = await snippet("curl").locator("pre").textContent();
    const reply = await fetch(curl.match(/^curl '([^']+)' -o \S+$/)[1]);
    assert.ok(tile.equals(Buffer.from(await reply.arrayBuffer())));

    const saving = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    assert.ok(tile.equals(await readFile(await (await saving).path())));

    assert.ok(requests.every(({ pathname }) => pathname.startsWith("/terrain/")));
    assert.deepEqual(errors, []);
  });

  it("fits a phone, with the controls in a sheet", async (t) => {
    const viewport = { width: 340, height: 600 };
    const { page, button } = await open(t, PLAIN, { viewport, hasTouch: true, isMobile: true });
    const seed = page.getByLabel("seed", { exact: true });
    assert.ok(await seed.isHidden());
    await button("Terrain").tap();
    assert.ok(await seed.isVisible());
    for (const name of ["3D", "Zoom in", "Play", "New seed", "Use this terrain"]) {
      const { x, y, width, height } = await button(name).boundingBox();
      assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, name);
    }
  });
});
