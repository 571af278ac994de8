// The tutorial's island and a level, loaded by the three.js recipes of docs/engines.md.
import assert from "node:assert/strict";
import { test } from "node:test";

import { daemonFor } from "../support/daemon.mjs";
import { launch, newTab } from "./browser.mjs";
import { EXAMPLES, loadIsland } from "./island.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";

// Vertices of the mesh, as metres east and south of the map's corner: the summit, two flanks, a
// plain and the sea. No flip or turn of the map takes one to another.
const PLACES = [
  [4096, 3968],
  [3600, 4800],
  [5008, 3504],
  [6240, 5600],
  [1200, 2400],
];
const HALF_WIDTH = 4096;

function assertNear(actual, expected, tolerance) {
  const near = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(near, `${actual} against ${expected}`);
}

/** Runs in the page. The bytes of the island's colour and normal, seen from above with north up. */
function lookDown({ THREE, island }, spots) {
  const { map, normalMap, normalMapType } = island.material;
  const materials = [
    new THREE.MeshBasicMaterial({ map }),
    new THREE.MeshNormalMaterial({ normalMap, normalMapType }),
  ];
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(1, 1);
  const gl = renderer.getContext();
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 1, 3000).rotateX(-Math.PI / 2);
  return spots.map(([x, z]) =>
    materials.map((material) => {
      const pixel = new Uint8Array(4);
      island.material = material;
      camera.position.set(x, 2000, z);
      renderer.render(island, camera);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    }),
  );
}

test("the island in three.js", async (t) => {
  const daemon = await daemonFor(t, EXAMPLES);
  const browser = await launch();
  t.after(() => browser.close());
  const { recipe, errors } = await loadIsland(browser, daemon.url);
  const point = (place, query) => daemon.json(`/point?world=isle&place=${place}&${query}`);
  const inScene = (place) => place.map((metres) => metres - HALF_WIDTH);

  await t.test("is 8,192 m wide, and as tall as the world", async () => {
    const { min, max } = await recipe.evaluate(({ THREE, island }) => {
      const box = new THREE.Box3().setFromObject(island, true);
      return { min: box.min.toArray(), max: box.max.toArray() };
    });
    const { elevation } = await daemon.json("/meta?world=isle&size=513&edge=shared");
    assertNear(min, [-HALF_WIDTH, elevation.min, -HALF_WIDTH], 0.01);
    assertNear(max, [HALF_WIDTH, elevation.max, HALF_WIDTH], 0.01);
  });

  await t.test("meets rays at the elevations of /point", async () => {
    for (const place of PLACES) {
      const hit = await recipe.evaluate(({ groundAt }, at) => groundAt(...at), inScene(place));
      assertNear([hit], [(await point(place, "detail=1")).elevation], 0.01);
    }
  });

  await t.test("is drawn with the masks and normals of /point", async () => {
    const texels = PLACES.slice(2).map((place) => place.map((metres) => metres + 4));
    const seen = await recipe.evaluate(lookDown, texels.map(inScene));
    const paints = await recipe.evaluate(({ paints }) => paints);
    for (const [i, [colour, normal]] of seen.entries()) {
      const expected = await point(texels[i], "detail=2&channels=rock,grass,sand,forest");
      const shares = Object.values(expected.channels);
      const mixed = [0, 1, 2].map((c) => paints.reduce((sum, p, m) => sum + p[c] * shares[m], 0));
      assertNear(colour, mixed, 3);
      assertNear(normal, expected.normal.map((n) => 127.5 * (n + 1)), 3);
    }
  });

  assert.deepEqual(errors, []);
});

/** Runs in the page. What a ray from above meets first at each spot, and the unlit colour there. */
function probe({ THREE, level }, spots) {
  const scene = new THREE.Scene().add(level, new THREE.AmbientLight(0xffffff, Math.PI));
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(1, 1);
  const gl = renderer.getContext();
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 1, 3000).rotateX(-Math.PI / 2);
  return spots.map(([x, z]) => {
    const colour = new Uint8Array(4);
    camera.position.set(x, 2000, z);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, colour);
    const [{ object, point }] = new THREE.Raycaster(camera.position, new THREE.Vector3(0, -1, 0)).intersectObject(level);
    return { name: object.name, height: point.y, instances: object.count, colour: [...colour] };
  });
}

test("a level in three.js", async (t) => {
  const daemon = await daemonFor(t);
  const browser = await launch();
  t.after(() => browser.close());
  const code = recipesUnder("A level in one file", daemon.url, "docs/engines.md").at(-1);
  const site = await serveScript(`${code} import * as THREE from "three"; window.recipe = { THREE, level };`);
  t.after(site.stop);
  const { page, errors } = await newTab(browser);
  await page.goto(site.url);
  const recipe = await page.waitForFunction(() => window.recipe);

  const { features } = await daemon.json("/scatter?world=haven&center=6300,5300&extent=1000");
  const trees = features.filter(({ properties }) => properties.kind === "broadleaf forest");
  const places = [[6790, 5790], [6580, 5520], trees[0].geometry.coordinates];
  const [sea, beach, tree] = await recipe.evaluate(probe, places.map(([x, y]) => [x - 6300, y - 5300]));
  assert.deepEqual([sea.name, beach.name, tree.name], ["water", "ground", "broadleaf_forest"]);
  assert.equal(tree.instances, trees.length);
  assertNear([sea.height], [0], 0.01);
  assertNear([beach.height], [(await daemon.json(`/point?world=haven&place=${places[1]}&detail=3`)).elevation], 0.5);
  assertNear(beach.colour, [0xdc, 0xcf, 0xa4], 16);
  assertNear(tree.colour, [0x3d, 0x5f, 0x35], 16);
  assert.ok(sea.colour[2] > 1.5 * sea.colour[0], `${sea.colour}`);
  assert.deepEqual(errors, []);
});
