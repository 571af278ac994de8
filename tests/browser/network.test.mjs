// The page, when the server is slow, busy or gone.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { until } from "../support/daemon.mjs";
import { PLAIN, SMALL, holdBack, newTab } from "./browser.mjs";
import { withServerAndBrowser } from "./suite.mjs";

/** Counts the map's frames, and those of them with a hole. */
function watchFrames(explorer) {
  return explorer.evaluateHandle(({ map: { gl } }) => {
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
}

describe("the page on a bad network", () => {
  const shared = withServerAndBrowser();
  const { open } = shared;

  it("says that it is working until a new seed of a solved world is drawn", async (t) => {
    const { page, settle, field } = await open(t, "/?world=haven&layer=height#-1/0/0", SMALL);
    const working = page.getByText("Working out this world");
    assert.ok(await working.isHidden());
    const { release } = await holdBack(page, /seed=7/);
    await field("seed").fill("7");
    await field("seed").press("Enter");
    await working.waitFor();
    release();
    await settle();
    assert.ok(await working.isHidden());
  });

  it("plays with no hole and no backlog, though tiles are slow and some refused", async (t) => {
    const { page, explorer, settle, button, notice } = await open(t, PLAIN, SMALL);
    const pending = [];
    const times = new Set();
    let mostTimesPending = 0;
    await page.route(/tiles\/.*size=512/, async (route) => {
      const time = new URL(route.request().url()).searchParams.get("time");
      const isFirst = !times.has(time);
      times.add(time);
      pending.push(time);
      mostTimesPending = Math.max(mostTimesPending, new Set(pending).size);
      await sleep(100 * pending.length);
      pending.splice(pending.indexOf(time), 1);
      await (isFirst ? route.fulfill({ status: 503 }) : route.continue());
    });
    const frames = await watchFrames(explorer);

    await button("Play").click();
    await until(() => times.size >= 3);
    await button("Pause").click();
    await settle();
    for (const time of ["1", "2", "3", "4"]) {
      await page.getByRole("slider", { name: "Time" }).fill(time);
    }
    await settle();

    const { drawn, blank } = await frames.jsonValue();
    assert.ok(drawn >= 3);
    assert.equal(blank, 0);
    assert.equal(mostTimesPending, 1);
    assert.equal([...times].at(-1), "4");
    assert.ok(await notice.isHidden());
  });

  it("says that the server is gone, and catches up when it is back", async (t) => {
    const { page, explorer, option, notice, pixels } = await open(t, PLAIN, SMALL);
    await page.route("**", (route) => route.abort("connectionrefused"));
    await explorer.evaluate(({ map }) => void map.gl.setCenter([-100, 40]));
    await notice.getByText("can't be reached").waitFor();
    await option("Moon").check();
    await page.locator("#map.stale").waitFor();

    await page.unrouteAll();
    const recovered = await pixels();
    assert.ok(await notice.isHidden());
    assert.match(page.url(), /world=moon/);
    assert.ok(recovered === (await (await open(t, "/?world=moon", SMALL)).pixels()));
  });

  it("says that the server hangs, dims the old picture, and asks again", async (t) => {
    const { page, option, notice, settle } = await open(t, PLAIN, SMALL);
    await page.clock.install();
    const hung = [];
    await page.route(/tile\.json/, (route) => hung.push(route), { times: 1 });
    await option("Moon").check();
    await until(() => hung.length > 0);
    await page.clock.fastForward(4000);
    await until(async () => {
      await page.clock.fastForward(1000);
      return /slow to answer/.test(await notice.textContent());
    });
    await page.locator("#map.stale").waitFor();

    await page.clock.fastForward(15_000);
    await settle();
    assert.match(await page.title(), /^Moon/);
    assert.ok(await notice.isHidden());
  });

  it("starts once a proxy stops answering 502", async (t) => {
    const { page } = await newTab(shared.browser, SMALL);
    t.after(() => page.close());
    await page.route("**/worlds", (route) => route.fulfill({ status: 502, body: "<h1>Bad</h1>" }));
    await page.goto(shared.daemon.url + PLAIN);
    await page.getByText("status 502").waitFor();
    await page.unrouteAll();
    await page.locator('#map[aria-busy="false"]').waitFor();
    assert.ok(await page.locator("#notice").isHidden());
  });

  it("neither waits for a hung reply nor lets it win", async (t) => {
    const { page, field, type, pixels } = await open(t, "/?seed=1#3/10/20", SMALL);
    const expected = await pixels();
    for (const pattern of [/tile\.json.*seed=2/, /tiles\/.*seed=2/]) {
      const { held, release } = await holdBack(page, pattern);
      await field("seed").fill("2");
      await page.keyboard.press("Enter");
      await until(() => held.length > 0);
      await type("seed", "1");
      release();
      await page.unrouteAll({ behavior: "wait" });
      assert.ok((await pixels()) === expected);
    }
  });

  it("offers no snippet until the server has answered for the latest edit", async (t) => {
    const { page, field, button, snippet } = await open(t, PLAIN, SMALL);
    const { release } = await holdBack(page, /tile\.json/);
    await field("seed").fill("77");
    await button("Use this terrain").click();
    await page.getByText("Waiting for the terrain").waitFor();
    assert.ok(await page.locator("#offer").isHidden());
    release();
    assert.match(await snippet("Tile URL").textContent(), /seed=77/);
  });
});
