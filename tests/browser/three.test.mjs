// The tutorial's island, loaded by the three.js recipe of docs/engines.md.
import assert from "node:assert/strict";
import { test } from "node:test";

import { daemonFor } from "../support/daemon.mjs";
import { launch } from "./browser.mjs";
import { EXAMPLES, loadIsland } from "./island.mjs";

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
