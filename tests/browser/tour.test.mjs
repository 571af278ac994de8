// The page's main path, in Chromium and in Firefox. No test depends on what a world looks like.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { until } from "../support/daemon.mjs";
import { PLAIN, SMALL } from "./browser.mjs";
import { withServerAndBrowser } from "./suite.mjs";

describe("the page's main path", () => {
  const shared = withServerAndBrowser();
  const { open } = shared;

  it("opens on tellus as a globe, with plain noise a click away", async (t) => {
    const { page, explorer, errors, requests, settle } = await open(t, "/", SMALL);
    const projection = () => explorer.evaluate(({ map }) => String(map.gl.getProjection()?.type));
    for (const name of ["Tellus", "satellite"]) {
      assert.ok(await page.getByRole("radio", { name, exact: true }).isChecked(), name);
    }
    assert.match(await projection(), /vertical-perspective/);
    assert.ok(await page.getByLabel("type", { exact: true }).isHidden());

    await page.getByRole("radio", { name: "Plain noise" }).check();
    await settle();
    assert.equal(await projection(), "noisetile:plane");
    assert.ok(await page.getByLabel("type", { exact: true }).isVisible());
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.map(({ origin }) => origin)), new Set([shared.daemon.url]));
    assert.equal(requests.filter(({ pathname }) => pathname === "/worlds").length, 1, "it polls");
  });

  it("changes the pixels with each kind of control", async (t) => {
    const { page, errors, pixels, type, button } = await open(t, PLAIN, SMALL);
    const first = await pixels();
    const seen = new Set([first]);
    const steps = [
      () => type("seed", "12"),
      () => button("New seed").click(),
      () => page.getByLabel("type", { exact: true }).selectOption("simplex"),
      () => page.getByLabel("frequency slider").press("ArrowRight"),
      () => page.getByRole("slider", { name: "Time" }).fill("1"),
      () => page.getByRole("radio", { name: "atlas" }).check(),
      () => type("seed", "13"),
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

  it("restores the whole view from its address", async (t) => {
    const { page, errors, field, button, type, settle, view } = await open(t, PLAIN, SMALL);
    await type("seed", "-41");
    await page.locator("#map canvas").press("Shift+ArrowLeft");
    await page.waitForURL(/\/-15\/0$/);
    await button("3D").click();
    await page.waitForURL(/seed=-41#3\/10\/20\/-15\/60\/3d$/);

    await page.reload();
    await settle();
    assert.equal(await field("seed").inputValue(), "-41");
    assert.equal(await button("3D").getAttribute("aria-pressed"), "true");
    const expected = { zoom: 3, lat: 10, lon: 20, bearing: -15, pitch: 60 };
    for (const [name, value] of Object.entries(await view())) {
      assert.ok(Math.abs(value - expected[name]) < 0.01, `${name} is ${value}`);
    }
    assert.deepEqual(errors, []);
  });

  it("goes back through worlds and pasted links, and keeps each world's settings", async (t) => {
    const { page, field, option, pixels, type, settle } = await open(t, PLAIN, SMALL);
    await type("gain", "0.7");
    const first = { href: page.url(), pixels: await pixels() };
    await page.evaluate(() => (location.hash = "#4/0/0/0/0"));
    await page.waitForURL(/#4/);
    for (const world of ["Moon", "Plain noise"]) {
      await option(world).check();
      await settle();
    }
    assert.equal(await field("gain").inputValue(), "0.7");

    await page.goBack();
    await until(async () => (await page.title()).startsWith("Moon"));
    await page.goBack();
    await page.goBack();
    await until(async () => (await pixels()) === first.pixels);
    assert.equal(page.url(), first.href);
    assert.ok(await option("Plain noise").isChecked());
    assert.equal(await field("gain").inputValue(), "0.7");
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
    const south = Number((await cells.last().textContent()).replace(/[^\d.]/g, ""));
    assert.ok(south > point.place[1], `${south} m`);
  });
});
