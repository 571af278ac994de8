// Named places on the page: the search box, labels and posters.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { until } from "../support/daemon.mjs";
import { PLAIN, SMALL, holdBack } from "./browser.mjs";
import { withServerAndBrowser } from "./suite.mjs";

const HAVEN = "/?world=haven#0/0/0";

/** The ids of the places that a layer of the map now draws. */
function idsIn(explorer, layer) {
  return explorer.evaluate(({ map: { gl } }, id) => {
    const features = gl.getLayer(id) ? gl.queryRenderedFeatures({ layers: [id] }) : [];
    return [...new Set(features.map(({ properties }) => properties.id))];
  }, layer);
}

/** Runs in the page. Gives a PNG's size, its pixels at a width of 256, and the sharp edges in its top right. */
async function decode(base64) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  const [width, height] = [256, Math.round((256 * image.height) / image.width)];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  const corner = new OffscreenCanvas(1024, 256).getContext("2d");
  corner.drawImage(image, 1024 - image.width, 0);
  const edges = corner.getImageData(0, 0, 1024, 256).data.filter((byte, i, all) => Math.abs(byte - all[i + 4]) > 100).length;
  return { size: [image.width, image.height], edges, bytes: [...context.getImageData(0, 0, width, height).data] };
}

describe("named places on the page", () => {
  const shared = withServerAndBrowser();
  const { open } = shared;
  const list = async (filter) => (await shared.daemon.json(`/gazetteer?world=haven&${filter}`)).features;

  it("lists rivers, and shows the chosen one's course and basin, also from its link", async (t) => {
    const { page, explorer, errors, field, button, settle, read } = await open(t, HAVEN);
    const rivers = await list("kind=river&limit=8");
    const { id, properties: { name } } = rivers[1];
    const start = page.url();
    await field("Search places").click();
    await page.getByRole("option", { name: "Longest rivers" }).click();
    await page.getByRole("option", { name: "Other lists" }).waitFor();
    assert.deepEqual(await page.locator("#search-list bdi").allTextContents(), rivers.map(({ properties }) => properties.name));

    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    const active = await field("Search places").getAttribute("aria-activedescendant");
    assert.equal(await page.locator(`#${active}[aria-selected="true"] bdi`).textContent(), name);
    await page.keyboard.press("Enter");
    await page.waitForURL(new RegExp(`/labels/place=${id}$`));
    await settle();
    assert.equal(await field("Search places").getAttribute("aria-expanded"), "false");
    assert.deepEqual([await idsIn(explorer, "chosen-course"), (await idsIn(explorer, "chosen-area")).length], [[id], 1]);
    await page.keyboard.press("Enter");
    assert.equal(await read("Basin"), name);

    const linked = await open(t, `/?world=haven#place=${id}`);
    assert.deepEqual([await linked.page.locator("#place-name").textContent(), await linked.view()], [
      name,
      await explorer.evaluate(({ store }) => store.state.view),
    ]);

    await button("Close the place").click();
    await page.waitForURL(/\/labels$/);
    await until(async () => (await idsIn(explorer, "chosen-course")).length === 0);
    await page.goBack();
    await page.locator("#place").waitFor();
    await page.goBack();
    await page.waitForURL(start);
    assert.deepEqual(errors, []);
  });

  it("finds a name on a phone, though Enter comes before the answer, and says when there is none", async (t) => {
    const { page, field } = await open(t, HAVEN, { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });
    await field("Search places").tap();
    await page.keyboard.type("<no such>");
    await page.getByText("No place has that in its name.").waitFor();

    const [lake] = await list("kind=lake&limit=1");
    const text = lake.properties.name.slice(1).toUpperCase();
    const { held, release } = await holdBack(page, /gazetteer/);
    await field("Search places").fill(text);
    await page.keyboard.press("Enter");
    await until(() => held.length > 0);
    release();
    await page.waitForURL(new RegExp(`/place=${lake.id}$`));
  });

  it("puts labels over a picture only when asked, and has none for plain noise", async (t) => {
    const { page, explorer, requests, button, field, settle } = await open(t, HAVEN);
    assert.deepEqual(requests.filter(({ pathname }) => /mvt|atlas|gazetteer$/.test(pathname)), []);
    await button("Labels").click();
    await page.waitForURL(/\/labels$/);
    await settle();
    const names = await explorer.evaluate(({ map: { gl } }) => gl.queryRenderedFeatures().map(({ properties }) => properties.name));
    const known = (await list("limit=1000")).map(({ properties }) => properties.name);
    assert.ok(names.length > 3 && names.every((name) => known.includes(name)), String(names));

    await page.goto(new URL(`${PLAIN}/labels/place=1`, page.url()).href);
    await settle();
    for (const control of [button("Labels"), button("Find a peak"), field("Search places")]) {
      assert.ok(await control.isHidden());
    }
  });

  it("saves the view as a poster, whose strips make up the same picture at any size", async (t) => {
    const { page, errors, requests, button } = await open(t, "/?world=islands&layer=height#3/10/20", { viewport: { width: 972, height: 160 } });
    await button("Use this terrain").click();
    const posters = [];
    for (const pixels of [2048, 8192]) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(`${pixels} px`).click()]);
      assert.equal(download.suggestedFilename(), `islands-poster-${pixels}.png`);
      posters.push(await page.evaluate(decode, readFileSync(await download.path(), "base64")));
    }
    const [small, large] = posters.map(({ bytes }) => bytes);
    const gapTo = (other) => small.reduce((sum, byte, i) => sum + Math.abs(byte - other(i)), 0) / small.length;
    const [gap, gapIfSlipped] = [0, 4 * 64].map((slip) => gapTo((i) => large[(i + slip) % large.length]));
    assert.deepEqual(posters.map(({ size }) => size), [[2048, 512], [8192, 2048]]);
    assert.ok(gap < gapIfSlipped / 2, `${gap} against ${gapIfSlipped}`);
    assert.ok(requests.some(({ pathname }) => pathname.endsWith(".mvt")), "it has labels");
    assert.ok(posters[0].edges > 100, "and they are sharp");
    assert.deepEqual(errors, []);
  });

  it("calls a poster off when the dialog closes", async (t) => {
    const { page, button } = await open(t, PLAIN, SMALL);
    await button("Use this terrain").click();
    await holdBack(page, /size=512/);
    await button("4096 px").click();
    await page.locator(".offstage").waitFor({ state: "attached" });
    await page.keyboard.press("Escape");
    await page.locator(".offstage").waitFor({ state: "detached" });
    await button("Use this terrain").click();
    await page.getByText("with a scale bar").waitFor();
  });
});
