// /cesium, read by the real Cesium.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { SMALL, countColours, newTab } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

/** The sky is a mesh finer than the ground, and would be drawn in software for every tile that loads. */
const NO_SKY = "map.scene.skyAtmosphere.show = map.scene.skyBox.show = false;";

describe("Cesium", () => {
  const shared = withServerAndBrowser();

  /** Runs a script that imports `Cesium`, and sets `window.ready` at some point. */
  async function run(t, script) {
    const site = await serveScript(`${script}; window.Cesium = Cesium;`, { width: 160, height: 100 });
    const tab = await newTab(shared.browser);
    t.after(() => tab.page.close().then(site.stop));
    await tab.page.goto(site.url);
    await tab.page.waitForFunction(() => window.ready, null, { polling: 50 });
    return { ...tab, site };
  }

  const openTerrain = (t, query) =>
    run(
      t,
      `import * as Cesium from "cesium";
      const url = "${shared.daemon.url}/cesium?${query}";
      window.terrain = await Cesium.CesiumTerrainProvider.fromUrl(url, { requestVertexNormals: true });
      window.ready = true;`,
    );

  it("draws the recipe, and asks no other host", async (t) => {
    const [recipe] = recipesUnder("Cesium", shared.daemon.url);
    const { page, errors, requests, site } = await run(
      t,
      `${recipe}
      window.shown = { redraw: () => map.render() };
      ${NO_SKY}
      map.scene.globe.tileLoadProgressEvent.addEventListener((left) => {
        window.ready = left === 0;
        map.useDefaultRenderLoop = left > 0;
      });`,
    );
    assert.ok((await countColours(page)) > 1000);
    assert.deepEqual(errors, []);
    const origins = new Set(requests.map(({ origin }) => origin));
    assert.deepEqual(origins, new Set([site.url, shared.daemon.url]));
    assert.ok(requests.some(({ pathname }) => /^\/cesium\/7\/.*terrain$/.test(pathname)));
  });

  it("looks at the same place in the page's snippet", async (t) => {
    const map = await shared.open(t, "/?surface=sphere&octaves=3&layer=normal#5/17/-70/30/40", SMALL);
    await map.button("Use this terrain").click();
    const { page, errors, requests } = await run(
      t,
      `import * as Cesium from "cesium";
      ${await map.snippet("Cesium").textContent()}
      ${NO_SKY}
      map.scene.globe.tileLoadProgressEvent.addEventListener((left) => {
        const middle = map.scene.globe.pick(map.camera.getPickRay({ x: 80, y: 50 }), map.scene);
        window.ready = left === 0 && { ...Cesium.Cartographic.fromCartesian(middle), heading: map.camera.heading };
        map.useDefaultRenderLoop = left > 0;
      });`,
    );
    const { longitude, latitude, heading } = await page.evaluate(() => window.ready);
    const degrees = [longitude, latitude, heading].map((angle) => (angle * 180) / Math.PI);
    assert.ok([-70, 17, 30].every((wanted, i) => Math.abs(degrees[i] - wanted) < [0.1, 0.1, 3][i]), `${degrees}`);
    assert.ok(requests.some(({ search }) => /layer=normal.*bbox=-?\d/.test(search)));
    assert.deepEqual(errors, []);
  });

  it("samples the heights of /point, from pole to pole", async (t) => {
    const places = [[-70.39, 17.69], [-86, 62], [180, -33], [-180, -33], [12, 90], [140, -90], [5, 88]];
    const query = "world=earth&detail=12";
    const { page } = await openTerrain(t, query);
    const heights = await page.evaluate(async (all) => {
      const { Cartographic, sampleTerrainMostDetailed } = window.Cesium;
      const positions = all.map((place) => Cartographic.fromDegrees(...place));
      return (await sampleTerrainMostDetailed(window.terrain, positions)).map(({ height }) => height);
    }, places);
    for (const [i, place] of places.entries()) {
      const { elevation } = await shared.daemon.json(`/point?${query}&place=${place}`);
      assert.ok(Math.abs(heights[i] - elevation) < 0.02, `${place}: ${heights[i]}, ${elevation}`);
    }
  });

  /** Runs in the page. What Cesium makes of a tile, and what it would work out for itself. */
  async function readTile([x, y, level]) {
    const { AttributeCompression, Cartesian3, Ellipsoid, EllipsoidalOccluder } = window.Cesium;
    const data = await window.terrain.requestTileGeometry(x, y, level);
    const box = window.terrain.tilingScheme.tileXYToRectangle(x, y, level);
    const mix = (from, to, code) => from + ((to - from) * code) / 32767;
    const vertices = Array.from(data._uValues, (u, i) => {
      const lon = mix(box.west, box.east, u);
      const lat = mix(box.south, box.north, data._vValues[i]);
      const height = mix(data._minimumHeight, data._maximumHeight, data._heightValues[i]);
      const position = Cartesian3.fromRadians(lon, lat, height);
      const [a, b] = data._encodedNormals.subarray(2 * i);
      return { lon, lat, position, normal: AttributeCompression.octDecode(a, b, new Cartesian3()) };
    });
    const positions = vertices.map(({ position }) => position);
    const { center, radius } = data._boundingSphere;
    const occluder = new EllipsoidalOccluder(Ellipsoid.WGS84);
    const occlusionPoint = occluder.computeHorizonCullingPoint(center, positions);
    return {
      vertices: vertices.filter((_, i) => i % 700 === 77),
      reach: Math.max(...positions.map((at) => Cartesian3.distance(at, center))) / radius,
      occlusionError: Cartesian3.distance(occlusionPoint, data._horizonOcclusionPoint),
      edges: [
        [data._westIndices, data._uValues],
        [data._southIndices, data._vValues],
        [data._eastIndices, data._uValues],
        [data._northIndices, data._vValues],
      ].map(([indices, codes]) => [...new Set(Array.from(indices, (i) => codes[i]))]),
    };
  }

  // The ground is smooth, and steep enough that a normal would show a wrong axis.
  it("finds the normals of /point, and bounds that fit", async (t) => {
    const query = "surface=sphere&wavelength=200000&octaves=1&elevation=0,200000&layer=relief";
    const { page } = await openTerrain(t, query);
    let steepest = 0;
    for (const tile of [[20, 9, 6], [101, 50, 6], [70, 0, 6]]) {
      const { vertices, reach, occlusionError, edges } = await page.evaluate(readTile, tile);
      assert.ok(Math.abs(reach - 1) < 1e-3 && occlusionError < 1e-4, `${reach}, ${occlusionError}`);
      assert.deepEqual(edges, [[0], [0], [32767], [32767]]);
      for (const { lon, lat, normal } of vertices) {
        const place = [lon, lat].map((radians) => (radians * 180) / Math.PI);
        const point = await shared.daemon.json(`/point?${query}&bump=${2e5 / 40075016.686}&place=${place}`);
        const outwards = normal.x * Math.cos(lon) + normal.y * Math.sin(lon);
        const found = [
          normal.y * Math.cos(lon) - normal.x * Math.sin(lon),
          normal.z * Math.cos(lat) - outwards * Math.sin(lat),
          normal.z * Math.sin(lat) + outwards * Math.cos(lat),
        ];
        const error = Math.hypot(...found.map((part, axis) => part - point.normal[axis]));
        assert.ok(error < 0.02, `${place}: ${found} against ${point.normal}`);
        steepest = Math.max(steepest, point.slope);
      }
    }
    assert.ok(steepest > 20, String(steepest));
  });
});
