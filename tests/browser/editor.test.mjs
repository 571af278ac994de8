// The page under `noisetile edit`, with real files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";

import { daemonFor, until } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { holdBack, launch, openMap } from "./browser.mjs";

/** 8,192 m wide, and quick to draw. */
const BASE = {
  version: 1,
  width: 8192,
  elevation: [-500, 500],
  view: { zoom: 0 },
  knobs: { lift: { value: 0, range: [-100, 100] } },
  nodes: { hills: { type: "simplex", frequency: 2, octaves: 2, range: [-200, 400] }, ground: { add: ["hills", "lift"] } },
  output: "ground",
};

const collectionOf = (...features) => ({ type: "FeatureCollection", features });
const featureOf = (properties, type, coordinates) => ({ type: "Feature", properties, geometry: { type, coordinates } });
const MINE = { "mine.json": { version: 1, extends: "base", features: "mine.geojson" }, "mine.geojson": collectionOf() };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** To a few pixels. */
function assertNear(actual, expected, tolerance = 60) {
  const [a, b] = [actual, expected].map((list) => list.flat(3));
  assert.ok(a.length === b.length && a.every((x, i) => Math.abs(x - b[i]) < tolerance), `${a} is not near ${b}`);
}

describe("the editor", () => {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());

  async function open(t, files, target = "/?world=mine", options = { viewport: { width: 960, height: 600 } }) {
    const folder = scratchFolder(t);
    const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
    const write = (name, data) => fs.writeFileSync(path.join(folder, name), typeof data === "string" ? data : JSON.stringify(data));
    Object.entries({ "base.json": BASE, ...files }).forEach(([name, data]) => write(name, data));
    const daemon = await daemonFor(t, [folder], { command: "edit" });
    const tab = await openMap(browser, daemon.url + target, options);
    t.after(() => tab.page.close());
    const { page, explorer, button } = tab;
    const status = (text) => page.locator(`#editor-status:text-is("${text}")`).waitFor();

    /** The pixel of a position: in metres on the plane, and in degrees on the sphere. */
    const pixelOf = (position) =>
      explorer.evaluate(async ({ store, map: { gl } }, [x, y]) => {
        const { placeAt } = await import(new URL("assets/mercator.js", location));
        const pixel = gl.project(store.state.scene.globe ? [x, y] : placeAt({ u: x / 8192, v: y / 8192 }));
        const { left, top } = gl.getCanvas().getBoundingClientRect();
        return [left + pixel.x, top + pixel.y];
      }, position);
    const press = async (position) =>
      options.hasTouch ? page.touchscreen.tap(...(await pixelOf(position))) : page.mouse.click(...(await pixelOf(position)));

    return {
      ...tab,
      daemon,
      read,
      write,
      status,
      press,
      pixelOf,
      listed: (count) => page.locator(`#editor option:text-is("Features (${count})")`).waitFor({ state: "attached" }),
      async saved(name = "mine.geojson") {
        await status("Saved");
        return JSON.parse(read(name)).features;
      },
      async draw(tool, ...positions) {
        const push = (name) => (options.hasTouch ? button(name).tap() : button(name).click());
        await push(tool);
        await page.locator('#editor [aria-pressed="true"]').waitFor();
        for (const position of positions) {
          await press(position);
        }
        if (positions.length > 1) {
          await push("Finish");
        }
        await button("Delete").waitFor();
      },
      async drag(from, to) {
        await page.mouse.move(...(await pixelOf(from)));
        await page.mouse.down();
        await page.mouse.move(...(await pixelOf(to)), { steps: 12 });
        await page.mouse.up();
      },
    };
  }

  it("renames the place whose name is clicked, with one label, and undoes that", async (t) => {
    const land = featureOf({ kind: "land" }, "Polygon", [[[500, 500], [7500, 500], [7500, 7500], [500, 7500], [500, 500]]]);
    const { page, explorer, daemon, errors, button, field, saved, listed, settle } = await open(t, { ...MINE, "mine.geojson": collectionOf(land) });
    const peak = async () => (await daemon.json("/gazetteer?world=mine&kind=peak&limit=1")).features[0];
    const { id, properties: { name: madeUp } } = await peak();
    await field("Search places").fill(madeUp);
    await page.getByRole("option", { name: `${madeUp} peak` }).click();
    await page.waitForURL(/3d/);
    await button("3D").click();

    async function rename(from, to) {
      await page.locator("#place").getByText(from, { exact: true }).waitFor();
      await settle();
      const { x, y } = await explorer.evaluate(({ map: { gl } }) => gl.project(gl.getCenter()));
      await page.locator("#map canvas").click({ position: { x, y: y + 14 } });
      await field("New name").waitFor();
      assert.equal(await field("New name").inputValue(), from);
      await page.keyboard.press("Backspace"); // all of it is selected, and the land under it is not
      await page.keyboard.type(`${to}\n`);
      await until(async () => (await peak()).properties.name === (to || madeUp));
      return (await saved()).slice(1).map(({ properties }) => properties);
    }
    assert.deepEqual(await rename(madeUp, "<b>Гора</b>"), [{ kind: "label", name: "<b>Гора</b>", of: "peak" }]);
    assert.deepEqual(await rename("<b>Гора</b>", "Big Hill"), [{ kind: "label", name: "Big Hill", of: "peak" }]);
    assert.deepEqual(await rename("Big Hill", ""), []);
    await button("Undo").click();
    await listed(2);
    await until(async () => (await peak()).properties.name === "Big Hill");
    assert.equal((await peak()).id, id);
    assert.deepEqual(errors, []);
  });

  it("starts a world, and saves each kind of feature", async (t) => {
    const { page, daemon, errors, button, field, draw, press, read, saved } = await open(t, {}, "/?world=islands&layer=height");
    await page.getByText("start a world of your own").waitFor();
    await page.getByRole("radio", { name: "base" }).check();
    await button("New world").click();
    await field("Name of the new world").fill("Terra");
    await button("Start").click();
    await page.getByText("there is a world called terra already").waitFor();
    await field("Name of the new world").fill("Île Mine");
    await button("Start").click();
    await page.locator('#world-picker input[value="ile-mine"]:checked').waitFor();
    assert.deepEqual(JSON.parse(read("ile-mine.json")), { version: 1, title: "Île Mine", extends: "base", features: "ile-mine.geojson" });

    const triangle = [[2000, 2000], [5000, 2000], [3000, 4000]];
    for (const [tool, count] of Object.entries({ Land: 3, Sea: 3, Peak: 1, Range: 2, Volcano: 1, Level: 3, Road: 2, Label: 1 })) {
      await draw(tool, ...triangle.slice(0, count));
    }
    await field("name").fill("<b>Home</b>");
    await page.keyboard.press("Enter");
    await page.locator("option", { hasText: "8. label <b>Home</b>" }).waitFor({ state: "attached" });
    await draw("Lake", ...triangle);
    await page.locator("#notice .error").waitFor(); // it covers the top of the map
    const course = [[2000, 5000], [5000, 5000], [3000, 4000]];
    await button("River").click();
    await press(course[0]);
    await button("Finish").click(); // one point is no line
    await page.keyboard.press("Escape");
    await page.locator('#editor [aria-pressed="true"]').waitFor({ state: "detached" });
    await draw("River", ...course);
    const features = await saved("ile-mine.geojson");
    assert.equal(
      features.map(({ properties, geometry }) => `${properties.kind} ${geometry.type}`).join(),
      "land Polygon,sea Polygon,mountain Point,mountain LineString,volcano Point,level Polygon," +
        "road LineString,label Point,lake Polygon,river LineString",
    );
    assertNear(features[9].geometry.coordinates, course);
    assert.ok(await page.locator("#inspector").isHidden());

    // This world has no drain, so it refuses the last two.
    await page.locator("#notice .error").waitFor();
    await button("Undo").click();
    await button("Undo").click();
    await page.locator("#notice .error").waitFor({ state: "detached" });
    assert.deepEqual((await daemon.json("/worlds")).problems, []);
    assert.deepEqual(errors, []);
  });

  it("moves, changes and deletes, with undo and redo, and keeps the old terrain meanwhile", async (t) => {
    const { page, explorer, errors, button, field, option, draw, drag, press, saved, settle, type } = await open(t, MINE);
    const isDrawn = () => explorer.evaluate(({ store: { state } }) => state.drawn === state.scene);
    const corner = { clip: { x: 600, y: 330, width: 30, height: 30 } };
    const before = await page.screenshot(corner);
    const tiles = await holdBack(page, "**/tiles/**");
    await draw("Volcano", [2000, 2000]);
    await until(async () => tiles.held.length > 0 && !(await isDrawn()));
    assert.deepEqual(await page.screenshot(corner), before);
    tiles.release();

    await type("height (m)", "high");
    assert.deepEqual((await saved())[0].properties, { kind: "volcano" });
    await type("height (m)", "450");
    await until(async () => (await saved())[0].properties.height === 450);

    // The shapes outlast a change of the map's own layers.
    await option("atlas").check();
    await settle();
    await option("relief").check();
    await settle();
    assert.match(await explorer.evaluate(({ map }) => map.gl.getLayersOrder().join()), /^picture,td-.*td-point/);

    await drag([2000, 2000], [5000, 3000]);
    await until(async () => (await saved())[0].geometry.coordinates[0] > 4000);
    await page.keyboard.press("Escape");
    await field("height (m)").waitFor({ state: "detached" });
    await press([5000, 3000]);
    await button("Delete").click();
    assert.deepEqual(await saved(), []);
    await page.keyboard.press("Control+z");
    assertNear((await saved())[0].geometry.coordinates, [5000, 3000]);
    await button("Undo").click();
    assertNear((await saved())[0].geometry.coordinates, [2000, 2000]);
    await page.keyboard.press("Control+Shift+z");
    await button("Redo").click();
    assert.deepEqual(await saved(), []);
    assert.deepEqual(errors, []);
  });

  it("saves a knob that is turned, but not one that a link sets, and keeps the file's layout", async (t) => {
    const text = '\uFEFF{\r\n\t"version" : 1,\r\n\t"extends":   "base"\r\n}';
    const { page, errors, button, draw, read, status, type } = await open(t, { "mine.json": text }, "/?world=mine&knobs=lift:9");
    await status("Saved");
    assert.equal(read("mine.json"), text);
    await type("lift", "40");
    await page.locator('#knob-lift[placeholder="40"]').waitFor();
    await page.waitForURL((url) => !url.searchParams.has("knobs"));
    await draw("Peak", [3000, 3000]);
    await status("Saved");
    assert.equal(read("mine.json"), text.replace('"base"', '"base",\r\n\t"knobs": {"lift": 40},\r\n\t"features": "mine.geojson"'));
    await button("Undo").click();
    await button("Undo").click();
    await page.locator('#knob-lift[placeholder="0"]').waitFor();
    assert.equal(read("mine.json"), text);
    assert.deepEqual(errors, []);
  });

  it("edits inline features, and keeps all that it does not touch", async (t) => {
    const square = (x, y, side) => [[x, y], [x + side, y], [x + side, y - side], [x, y - side], [x, y]];
    const parts = [[square(1000, -1000, 3000), square(3000, -3000, 500)], [square(6000, -1000, 1000)]];
    const land = { id: 7, ...featureOf({ kind: "land", fill: "#fff" }, "MultiPolygon", parts) };
    const road = featureOf({ kind: "road" }, "LineString", [[5000.123456, -3000, 12], [7000, -3000, 14]]);
    const world = { version: 1, extends: "base", y_axis: "north", features: { name: "mine", ...collectionOf(land, road) } };
    const text = JSON.stringify(world, null, 3);
    const { button, drag, listed, press, read, saved } = await open(t, { "mine.json": text });
    await listed(3);
    await press([6000, 3000]);
    await drag([7000, 3000], [7000, 4000]);
    const { coordinates } = (await saved("mine.json")).features[1].geometry;
    assert.deepEqual(coordinates[0], road.geometry.coordinates[0]);
    assertNear(coordinates[1], [7000, -4000]);
    await button("Undo").click();

    await press([2000, 2000]);
    await drag([2000, 2000], [2000, 3000]);
    const [[outer, hole]] = (await saved("mine.json")).features[0].geometry.coordinates;
    assert.ok(outer[0][1] < -1500);
    assertNear(hole, square(outer[0][0] + 2000, outer[0][1] - 2000, 500), 1);
    await button("Delete").click();
    await saved("mine.json");
    parts.shift();
    assert.equal(read("mine.json"), JSON.stringify(world, null, 3));
  });

  it("shows a save that fails, keeps the work, and saves it once it can", async (t) => {
    const { page, button, draw, read, saved, status } = await open(t, MINE);
    await status("Saved");
    // The first save arrives, but its reply does not. Later ones do not arrive.
    let saves = 0;
    await page.route("**/files/*", async (route) => {
      if (route.request().method() === "PUT" && saves++ === 0) {
        await route.fetch();
      }
      await route.abort();
    });
    await draw("Peak", [2000, 2000]);
    await draw("Peak", [5000, 2000]);
    await page.getByText("mine.geojson is not saved: the server can't be reached").waitFor();
    assert.equal(JSON.parse(read("mine.geojson")).features.length, 1);
    assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
    const [copy] = await Promise.all([page.waitForEvent("download"), button("Download mine").click()]);
    assert.equal(JSON.parse(fs.readFileSync(await copy.path())).features.length, 2);
    await page.unroute("**/files/*");
    assert.equal((await saved()).length, 2);
  });

  it("takes in a change from outside, and asks when it meets one of its own", async (t) => {
    const { page, button, draw, listed, saved, read, write } = await open(t, MINE);
    const theirs = (name) => collectionOf(featureOf({ kind: "label", name }, "Point", [100, 100]));
    await draw("Peak", [2000, 2000]);
    await draw("Peak", [3000, 2000]);
    await saved();
    write("mine.geojson", theirs("first"));
    await listed(1);
    assert.ok(await button("Undo").isDisabled());

    async function collide(name) {
      const { release } = await holdBack(page, "**/files/*");
      await draw("Peak", [4000, 2000]);
      write("mine.geojson", theirs(name));
      release();
      await page.getByText("mine.geojson was changed outside").waitFor();
      assert.deepEqual(JSON.parse(read("mine.geojson")), theirs(name));
    }
    await collide("second");
    await button("Take theirs").click();
    assert.deepEqual(await saved(), theirs("second").features);
    await collide("third");
    await button("Overwrite with mine").click();
    assert.deepEqual((await saved()).map(({ properties }) => properties.name), ["second", undefined]);
  });

  it("mends a world that does not load", async (t) => {
    const bad = collectionOf(featureOf({ kind: "castle" }, "Point", [100, 100]));
    const { page, button, field, listed, option, saved } = await open(t, { ...MINE, "mine.geojson": bad }, "/?world=moon&layer=height#8/0/0");
    await button("Mend mine").click();
    await listed(1);
    await field("Features").selectOption("1. castle");
    await button("Delete").click();
    assert.deepEqual(await saved(), []);
    await page.locator("#notice .error").first().waitFor({ state: "detached" });
    assert.ok(await option("mine").isChecked());
  });

  it("draws and drags by touch on a phone, across 180°", async (t) => {
    const planet = { ...BASE, width: 4e7, surface: "sphere", view: { lon: 180, lat: 0, zoom: 3 } };
    const { page, errors, draw, pixelOf, saved } = await open(t, { ...MINE, "base.json": planet }, "/?world=mine", PHONE);
    await draw("Range", [175, 8], [-175, 8]);
    const wrapped = async () => (await saved())[0].geometry.coordinates;
    assertNear(await wrapped(), [[175, 8], [-175, 8]], 0.5);

    const touch = await page.context().newCDPSession(page);
    for (const [type, lat] of [["touchStart", 8], ...[7, 6, 5, 4].map((lat) => ["touchMove", lat])]) {
      const [x, y] = await pixelOf([-175, lat]);
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(async () => (await wrapped())[1][1] < 7);
    assertNear(await wrapped(), [[175, 8], [-175, 4]], 0.5);
    assert.ok(await page.locator("#editor").evaluate((card) => card.scrollWidth <= card.clientWidth));
    assert.deepEqual(errors, []);
  });
});
