// The page, for someone who does not wait for it.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { until } from "../support/daemon.mjs";
import { PLAIN, SMALL, holdBack } from "./browser.mjs";
import { withServerAndBrowser } from "./suite.mjs";

/** Presses a little left of an element's middle, and lets go once `meanwhile` is done. */
async function clickSlowly(element, meanwhile) {
  const { mouse } = element.page();
  const { x, y, width, height } = await element.boundingBox();
  await mouse.move(x + width / 2 - 2.5, y + height / 2);
  await mouse.down();
  await meanwhile();
  await mouse.up();
}

describe("the page in a hurry", () => {
  const { open } = withServerAndBrowser();

  it("takes a held click on the icon of Play and of Pause", async (t) => {
    const { explorer, field, button } = await open(t, PLAIN, SMALL);
    const news = () => explorer.evaluate(({ store }) => store.update({ message: String(Math.random()) }));
    const isPlaying = () => explorer.evaluate(({ store }) => store.state.playing);
    await field("seed").fill("5");
    await clickSlowly(button("Play"), news);
    assert.equal(await isPlaying(), true);
    await clickSlowly(button("Pause"), news);
    assert.equal(await isPlaying(), false);
  });

  it("takes a click on what a reason is about to move", async (t) => {
    const { page, explorer, field } = await open(t, PLAIN, SMALL);
    const more = page.getByText("More parameters");
    const { held, release } = await holdBack(page, /seed=abc/);
    await field("seed").fill("abc");
    await page.keyboard.press("Enter");
    await until(() => held.length > 0);
    await more.scrollIntoViewIfNeeded();
    await clickSlowly(more, () => {
      release();
      return until(() => explorer.evaluate(({ store }) => store.state.scene.refusals.has("seed")));
    });
    assert.equal(await page.locator("#more").getAttribute("open"), "");
    await page.locator("#problem-seed").waitFor();
  });

  it("goes back one step from a search for a peak, or a flight to it", async (t) => {
    const { page, explorer, field, button, type, settle } = await open(t, "/?world=islands#3/10/20", { ...SMALL, reducedMotion: null });
    await type("seed", "5");
    const start = page.url();
    async function assertBackAtStart() {
      await page.goBack();
      await settle();
      assert.deepEqual([page.url(), await field("seed").inputValue()], [start, "5"]);
    }

    const { held, release } = await holdBack(page, /gazetteer/);
    await button("Find a peak").click();
    await until(() => held.length > 0);
    await assertBackAtStart();
    release();

    // MapLibre's clock stands still, so the flight lasts until Back.
    await explorer.evaluate(async () => (await import("/assets/maplibre-gl.mjs")).setNow(performance.now()));
    await button("Find a peak").click();
    await until(() => explorer.evaluate(({ map }) => map.gl.isMoving()));
    await explorer.evaluate(async () => {
      const { restoreNow } = await import("/assets/maplibre-gl.mjs");
      addEventListener("popstate", restoreNow);
    });
    await assertBackAtStart();
    await page.goBack();
    await until(async () => (await field("seed").inputValue()) === "");
  });

  it("has sliders that give round numbers, and none that is refused", async (t) => {
    const { page, field, notice, settle } = await open(t, "/?frequency=2.5&octaves=auto#1/0/0", SMALL);
    await page.getByText("More parameters").click();
    async function slide(name, key) {
      await field(`${name} slider`).press(key);
      await settle();
      assert.doesNotMatch(await notice.textContent(), /Not applied/, `${key} on ${name}`);
      return field(name).inputValue();
    }
    assert.equal(await field("wavelength").getAttribute("placeholder"), "16030000");
    assert.equal(await slide("wavelength", "ArrowLeft"), "10000000");
    assert.equal(await field("frequency").inputValue(), "", "the one takes the other's place");
    assert.deepEqual([await slide("wavelength", "Home"), await slide("wavelength", "End")], ["4", "40000000000"]);
    assert.deepEqual([await slide("width", "End"), await slide("width", "Home")], ["1000000000", "40000000"]);
    assert.equal(await slide("gain", "End"), "0.95");
    assert.equal(await slide("frequency", "ArrowRight"), "0.002");
  });
});
