// The page's state and what is worked out from it, against the real server but with no browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";

import { formatAddress, parseAddress } from "../../src/web/page/address.js";
import { allowedBounds } from "../../src/web/page/bounds.js";
import { latitudeClearOfCaps, metresPerPixel } from "../../src/web/page/camera.js";
import { isMoving, loadCatalog } from "../../src/web/page/catalog.js";
import { loadOffer } from "../../src/web/page/cutout.js";
import { centreTile, filesOf } from "../../src/web/page/files.js";
import { errorsOf } from "../../src/web/page/notices.js";
import { loadScene } from "../../src/web/page/scene.js";
import { snippetsOf } from "../../src/web/page/snippets.js";
import {
  addressOfView,
  edit,
  initialState,
  inputsOf,
  isCurrent,
  pickLayer,
  pickNode,
  pickWorld,
  togglePlaying,
  toggleSolid,
  visit,
} from "../../src/web/page/state.js";
import { Store } from "../../src/web/page/store.js";
import { measureView } from "../../src/web/page/measurements.js";
import { findPeak, viewOfChosen } from "../../src/web/page/visit.js";
import { run, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

const WORLDS = ["--worlds", "tests/e2e/worlds"];

function describeRaster(path) {
  const info = execFileSync("gdalinfo", ["-json", "-mm", "-checksum", path], { stdio: "pipe" });
  const { size, geoTransform, bands } = JSON.parse(info);
  const [{ checksum, computedMin, computedMax }] = bands;
  return { size, geoTransform, checksum, extremes: [computedMin, computedMax] };
}

describe("the page's state", () => {
  let daemon;
  let catalog;
  before(async () => {
    daemon = await startDaemon([...WORLDS, "--max-size", "300"]);
    Object.assign(globalThis, { location: new URL(daemon.url), devicePixelRatio: 1 });
    catalog = await loadCatalog();
  });
  after(() => daemon.stop());

  const parse = (link) => parseAddress(`${daemon.url}/${link}`, catalog.parameters);

  /** The state after opening a link and making some changes, each answered by the server. */
  async function stateAfter(link, ...changes) {
    const store = new Store(initialState(catalog, parse(link)));
    store.derive(inputsOf, loadScene);
    for (const change of [{}, ...changes]) {
      store.update(change);
      await store.until((state) => isCurrent(state) || state.failure);
    }
    return store.state;
  }

  async function measured(link) {
    const state = { ...(await stateAfter(link)), view: parse(link).view, destination: undefined };
    return (await measureView(state)).measurements;
  }

  it("reads links, however they are spelled", () => {
    for (const [link, meaning = link] of [
      ["?world=earth&seed=7&layer=relief#11/45.2/10.5/30/60/3d"],
      ["?world=islands&layer=height&key=a%26b#7.5/-22.27/-136.76/0/0"],
      ["#3/1/2", "?world=tellus&layer=satellite#3/1/2/0/0"],
      ["?world=earth", "?world=earth&layer=relief"],
      ["?layer=hillshade"],
      ["?v=2#3/1/2", "?world=tellus&layer=satellite&v=2#3/1/2/0/0"],
      ["?Seed=7&z=3&size=9#nonsense", "?seed=7&layer=relief"],
      ["?world=a&channels=%C3%98Y", "?world=a&channels=%C3%98y&layer=relief"],
      ["?persistence=0.4&range=0,2#1/91/0", "?gain=0.4&range=0,2&layer=relief"],
    ]) {
      assert.equal(formatAddress(parse(link)), `${daemon.url}/${meaning}`);
    }
  });

  it("opens on tellus as if photographed, with any key", () => {
    assert.deepEqual(parse("").query, { world: "tellus", layer: "satellite" });
    assert.deepEqual(parse("?key=k").query, { world: "tellus", layer: "satellite", key: "k" });
  });

  it("opens the landscapes in 3D, unless the link has a view", () => {
    const links = ["?world=islands", "?world=canyons", "?world=islands#7/0/0", "", "?seed=1"];
    const solid = links.map((link) => initialState(catalog, parse(link)).solid);
    assert.deepEqual(solid, [true, true, false, false, false]);
  });

  it("keeps the last good value of each refused one, and takes it once it fits", async () => {
    const bad = [edit({ gain: "0.99" }), edit({ warp: "9" })];
    const { query, scene } = await stateAfter("?gain=0.3", ...bad);
    assert.deepEqual(query, { gain: "0.99", warp: "9", layer: "relief" });
    assert.deepEqual(scene.query, { gain: "0.3", layer: "relief" });
    assert.deepEqual([...scene.refusals.keys()].sort(), ["gain", "warp"]);

    const mended = await stateAfter("?gain=0.3", ...bad, edit({ octaves: "4" }));
    assert.deepEqual(mended.scene.query, { gain: "0.99", octaves: "4", layer: "relief" });
  });

  it("refuses the change, whichever of two values the server names", async () => {
    for (const [link, change, name] of [
      ["?type=perlin&frequency=2.5", edit({ repeat: "x" }), "repeat"],
      ["?gain=0.99&octaves=5", edit({ octaves: "auto" }), "octaves"],
      ["?gain=0.99&octaves=5", edit({ octaves: "" }), "octaves"],
      ["?wavelength=1000", edit({ width: "0.001" }), "width"],
      ["?frequency=2&repeat=x", edit({ wavelength: "1000" }), "wavelength"],
      ["?frequency=2.5", edit({ wavelength: "1" }), "wavelength"],
      ["?elevation=-20000,0", pickLayer("terrain-rgb"), "layer"],
    ]) {
      const state = await stateAfter(link, change, edit({ seed: "3" }));
      assert.deepEqual(state.scene.query, { ...parse(link).query, seed: "3" }, link);
      assert.deepEqual([...state.scene.refusals.keys()], [name], link);
      assert.equal(errorsOf(state).length, 1, link);
    }
    const back = await stateAfter("?frequency=2.5", edit({ repeat: "x" }), pickWorld("moon"), pickWorld(""));
    assert.equal(back.scene.query.frequency, "2.5");

    const { scene, solid, message } = await stateAfter("?elevation=0,90000", toggleSolid);
    assert.deepEqual([scene.query.elevation, solid], ["0,90000", false]);
    assert.match(message, /3D: elevation must/);
  });

  it("bounds each number by what the server takes beside the others", async () => {
    for (const link of ["?seed=1", "?repeat=xy", "?gain=0.99&octaves=3", "?width=8192&wavelength=2048"]) {
      const { scene } = await stateAfter(link);
      for (const name of ["frequency", "wavelength", "width", "lacunarity", "gain", "octaves"]) {
        const { min, max, word } = allowedBounds(catalog, name, scene.picture.values, scene.query) ?? {};
        for (const end of [min, max, word].filter((value) => value !== undefined)) {
          assert.deepEqual(errorsOf(await stateAfter(link, edit({ [name]: String(end) }))), [], `${link} ${name}=${end}`);
        }
      }
    }
  });

  it("leaves out what no control could mend", async () => {
    const { query, scene, message } = await stateAfter("?world=moon&type=value&%20Sead=1&layer=x");
    assert.deepEqual(query, { world: "moon", layer: "x" });
    assert.deepEqual(scene.query, { world: "moon", layer: "relief" });
    assert.match(message, /Sead.*type/);
  });

  it("offers time only where something moves", async () => {
    const links = ["?world=earth", "?seed=1", "?world=haven&layer=channels&channels=patches", "?world=haven"];
    const states = await Promise.all(links.map((link) => stateAfter(link, togglePlaying)));
    const offered = states.map(({ scene, playing }) => [isMoving(catalog, scene.picture.values), playing]);
    assert.deepEqual(offered, [[true, true], [true, true], [true, true], [false, false]]);
  });

  it("gives each world its own settings back, and carries the seed over", async () => {
    const away = [pickWorld("moon"), edit({ seed: "5", elevation: "0,9" })];
    const moon = await stateAfter("?gain=0.7&surface=sphere", ...away);
    assert.deepEqual(moon.query, { world: "moon", layer: "relief", seed: "5", elevation: "0,9" });
    const back = await stateAfter("?gain=0.7&surface=sphere", ...away, pickWorld(""));
    assert.deepEqual(back.query, { gain: "0.7", surface: "sphere", layer: "relief", seed: "5" });
  });

  it("leaves the time with its world", async () => {
    const steps = ["?world=earth&time=3&loop=8", pickWorld("terra")];
    assert.deepEqual((await stateAfter(...steps)).query, { world: "terra", layer: "relief" });
    assert.equal((await stateAfter(...steps, pickWorld("earth"))).query.time, "3");
  });

  it("carries the satellite layer to another world, even by way of plain noise", async () => {
    const layerAfter = async (...steps) => (await stateAfter("", ...steps)).scene.query.layer;
    assert.equal(await layerAfter(pickWorld("moon")), "satellite");
    assert.equal(await layerAfter(pickWorld("")), "relief");
    assert.equal(await layerAfter(pickWorld(""), pickWorld("moon")), "satellite");
    assert.equal(await layerAfter(pickWorld(""), pickLayer("height"), pickWorld("moon")), "height");
  });

  it("raises the slopes of a planet from afar, and says so", async () => {
    for (const link of ["?world=earth&layer=normal#1.5/0/0", "?world=moon&layer=gradient#1.5/0/0"]) {
      const { scene, bump, remark } = await measured(link);
      assert.ok(bump > 5 * scene.picture.values.bump, link);
      assert.match(remark.text, /times as steep/);
      assert.equal((await measured(link.replace("#1.5", "#12"))).bump, undefined, link);
    }
  });

  it("explains a blank picture, with a remedy that ends it", async () => {
    assert.match((await measured("?frequency=512#1/0/0")).remark.text, /finer than the pixels/);
    for (const link of ["?frequency=512#4/0/0", "?layer=normal#1/0/0", "?layer=height#1/0/0"]) {
      assert.equal((await measured(link)).remark, undefined, link);
    }
    assert.equal((await measured("?world=cone#1/0/0")).remark, undefined, "it has no noise");
    const level = await measured("?world=cone&layer=channels&channels=rock+%26+scree#5/0/0");
    assert.match(level.remark.text, /^The values here (are all 0\.|span too little)/);
    for (const link of [
      "?layer=height#12/5/5",
      "?layer=height&range=5,6#2/5/5",
      "?world=cone&layer=channels&channels=east&range=0,1#2/5/5",
    ]) {
      const { query, view } = parse(link);
      const { changes } = (await measured(link)).remark.remedy;
      const mended = formatAddress({ query: { ...query, ...changes }, view });
      assert.equal((await measured(mended.slice(daemon.url.length + 1))).remark, undefined, link);
    }
  });

  it("raises a narrow map by as much as MapLibre widens it", async () => {
    const { exaggeration } = await measured("?width=4007.5016686&elevation=0,400#3/0/0");
    assert.equal(Math.round(exaggeration), 10_000);
  });

  it("keeps a plane true to scale everywhere, and a globe's pixels to their parallel", async () => {
    const pitch = async (link) => metresPerPixel((await stateAfter(link)).scene, parse(link).view);
    assert.equal(await pitch("?world=cone#0/0/0"), 16);
    assert.equal(await pitch("?world=cone#2/80/0"), 4);
    assert.ok(Math.abs((await pitch("?surface=sphere&width=1024#0/60/0")) - 1) < 1e-9);
  });

  it("gives a node a range that suits the view, and then holds it still", async () => {
    const rangeAfter = async (...steps) => (await stateAfter(...steps)).scene.query.range;
    assert.equal(await rangeAfter("?world=cone", pickNode("away")), "0,7200");
    assert.equal(await rangeAfter("?world=cone#3/80/0", pickNode("east")), "3000,5200");
    assert.equal(await rangeAfter("?world=cone", pickNode("rock & scree")), "0,1");
    assert.equal(await rangeAfter("?world=cone&layer=channels&channels=east&range=1,2"), "1,2");

    const link = "?world=earth&layer=channels&channels=fringe#14/0/0";
    const [black, white] = (await rangeAfter(link)).split(",");
    assert.ok(white - black < 0.02, "its bounds are 0.2 apart");
    assert.equal(await rangeAfter(link, edit({ seed: "1" })), `${black},${white}`);
    assert.notEqual(await rangeAfter(link, edit({ seed: "1", range: "" })), `${black},${white}`);
  });

  it("leaves a node and its range behind, for a layer or a world, or once it is gone", async () => {
    const link = "?world=cone&layer=channels&channels=east";
    for (const [steps, query] of [
      [[link, pickLayer("height")], { world: "cone", layer: "height" }],
      [[link, pickWorld("moon")], { world: "moon", layer: "relief" }],
      [[link, edit({ channels: "" })], { world: "cone", layer: "relief" }],
      [[`${link}ern&range=0,9`], { world: "cone", layer: "relief" }],
      [["?layer=channels"], { layer: "relief" }],
    ]) {
      assert.deepEqual((await stateAfter(...steps)).query, query);
    }
  });

  it("flies close to a small world's summit, even from a view that has none", async () => {
    const { scene } = await stateAfter("?world=cone");
    const peak = await findPeak(scene, parse("#9/84/179").view);
    const { lon, lat, zoom } = viewOfChosen((await stateAfter("?world=cone", visit(peak))).scene);
    const { elevation } = await daemon.json(`/point?world=cone&lon=${lon}&lat=${lat}`);
    assert.ok(elevation > 995 && zoom >= 2, `${elevation} m, from zoom ${zoom}`);
  });

  it("keeps a link's place until the ground changes, and leaves out one that is not there", async () => {
    const [{ id }] = (await daemon.json("/gazetteer?world=cone&kind=peak")).features;
    const fragmentAfter = async (place, ...changes) => {
      const link = `?world=cone#1/2/3/0/0/labels/place=${place}`;
      return formatAddress(addressOfView((await stateAfter(link, ...changes)).scene, parse(link).view)).split("#")[1];
    };
    assert.equal(await fragmentAfter(id, pickLayer("vector")), `1/2/3/0/0/labels/place=${id}`);
    for (const steps of [[id, edit({ seed: "2" })], [id, pickWorld("moon")], [1], ["9".repeat(30)], ["x"]]) {
      assert.equal(await fragmentAfter(...steps), "1/2/3/0/0/labels");
    }
  });

  it("names the layer in a style's URL, and the terrain but no key in a file's name", async () => {
    const measurements = await measured("?type=value&seed=-3&layer=height&key=secret#3/10/20");
    const { text } = snippetsOf(measurements).find(({ title }) => title === "Style URL");
    assert.equal(new URL(text).searchParams.get("layer"), "height");
    assert.equal(centreTile(measurements).name, "noise-type_value-seed-3-height-4-8-7.png");
  });

  /** The ground that a link shows on a screen of 400 by 200 pixels, and its files. */
  async function offered(link) {
    const state = { ...(await stateAfter(link)), view: parse(link).view, destination: undefined };
    const settled = { ...state, ...(await measureView(state)), sharing: true };
    const { cutout } = (await loadOffer(settled, { width: 400, height: 200 })).offer;
    return { cutout, ...filesOf(state.scene, cutout) };
  }

  it("offers the ground in view, as large as the server allows", async () => {
    for (const [link, expected] of Object.entries({
      "?world=cone#2/0/0": { center: "4096,4096", extent: "1600,800", size: "256" },
      "?world=cone#2/0/180": { center: "7792,4096", extent: "801.28,801.28", size: "256" },
      "?surface=sphere&width=65536#6/60/20": { center: "20,60", extent: "399.36,199.68", size: "256" },
      "?surface=sphere#-1/60/20": { projection: "geographic", size: "256" },
    })) {
      const { query } = (await offered(link)).cutout;
      assert.deepEqual(query, { ...query, ...expected }, link);
    }
  });

  it("offers the largest level that the server allows, and the command for the same file", async () => {
    const { url, name, command } = (await offered("?world=cone&layer=normal#2/0/0")).level;
    assert.equal(name, "cone-4096_4096.glb");
    assert.match(command, / size=257 /);
    const { stdout } = run([...command.split(" ").slice(1, -2), ...WORLDS], {}, "buffer");
    assert.ok(stdout.equals(await daemon.body(url.slice(daemon.url.length))));
  });

  it("spreads no less than 0.0001 of the height scale over a heightmap", async () => {
    const [black, white] = (await offered("?fractal=ridged#21/40.123456/10.654321")).cutout.range.split(",").map(Number);
    assert.ok(white - black >= 1e-4 && white - black < 1.3e-4, `${black},${white}`);
  });

  it("gives commands that render the files which it downloads", async (t) => {
    const folder = scratchFolder(t);
    for (const link of [
      "?world=cone&layer=channels&channels=east&key=secret#1/30/-40",
      "?world=earth&seed=-7&layer=vector#9/-17/179.99",
      "?type=value&layer=normal&bump=2&repeat=x#4/0/180",
      "?world=moon#-1/0/0",
    ]) {
      const { heightmap, geotiff } = await offered(link);
      const rasters = [];
      for (const { command, name, url } of [heightmap, geotiff]) {
        const path = join(folder, name);
        const { status, stderr } = run([...command.split(" ").slice(1, -1), path, ...WORLDS]);
        assert.equal(status, 0, stderr);
        assert.doesNotMatch(command, /secret/);
        rasters.push(describeRaster(path));
        writeFileSync(path, await daemon.body(url.slice(daemon.url.length)));
        assert.deepEqual(describeRaster(path), rasters.at(-1), command);
      }

      // The name says what the heightmap's black and white stand for.
      const [black, white] = heightmap.name.match(/from(.*)m-to(.*)m\.png$/).slice(1).map(Number);
      const [greys, metres] = rasters.map(({ extremes }) => extremes);
      for (const i of [0, 1]) {
        const error = black + (greys[i] / 65535) * (white - black) - metres[i];
        assert.ok(Math.abs(error) < 0.002 + (white - black) / 65535, `${link}: ${error} m`);
      }
      assert.ok(greys[1] - greys[0] > 0.75 * 65535, link);
    }
  });

  it("draws vector tiles as the atlas, and offers that and them", async () => {
    const measurements = await measured("?world=cone&layer=vector&key=k#3/10/20");
    const { sources } = measurements.scene.atlas;
    assert.match(sources.features.tiles[0], /\/tiles\/{z}\/{x}\/{y}\.mvt\?.*key=k/);
    const { text } = snippetsOf(measurements).find(({ title }) => title === "Style URL");
    assert.equal(text, `${daemon.url}/atlas.json?world=cone&key=k`);
    assert.equal(centreTile(measurements).name, "cone-vector-4-8-7.mvt");
  });

  it("keeps a close view off the polar caps, and leaves any other alone", () => {
    const limit = (lat, zoom, pitch = 0, bearing = 0) =>
      latitudeClearOfCaps({ lon: 0, lat, zoom, pitch, bearing }, { width: 800, height: 600 });
    assert.deepEqual([limit(69, 3, 80), limit(85, -1), limit(84, 9, 60)], [69, 85, 84]);
    assert.ok(limit(85, 5) < 84.5);
    assert.ok(limit(85, 5, 60) < limit(85, 5, 60, 180));
    assert.ok(Math.abs(limit(-85, 5, 60, 180) + limit(85, 5, 60)) < 1e-9);
  });
});
