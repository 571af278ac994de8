// The planet of docs/engines.md, built by its recipe.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";

import { recipesUnder } from "../browser/recipes.mjs";
import { daemonFor } from "../support/daemon.mjs";
import { assertAllNear } from "../support/near.mjs";

const AsyncFunction = (async () => {}).constructor;

test("the planet's vertices lie at the elevations of /points, along its seams too", async (t) => {
  const daemon = await daemonFor(t);
  const [recipe] = recipesUnder("A planet", daemon.url, "docs/engines.md");
  const build = new AsyncFunction("THREE", `${recipe.replace(/^import .*/m, "")}; return { position, terrain, radius };`);
  const { position, terrain, radius } = await build(THREE);

  const vertices = Array.from({ length: position.count }, (_, i) => new THREE.Vector3().fromBufferAttribute(position, i))
    .filter((_, i) => i % 7 === 0)
    .map((vertex) => new THREE.Spherical().setFromVector3(vertex));
  const coordinates = vertices.map(({ theta, phi }) => [theta, Math.PI / 2 - phi].map(THREE.MathUtils.radToDeg));
  const body = JSON.stringify({ type: "MultiPoint", coordinates });
  const { elevation } = await daemon.json(`/points?${terrain}`, { method: "POST", body });
  assert.ok(Math.max(...elevation) - Math.min(...elevation) > 1000);
  assertAllNear(vertices.map((vertex) => vertex.radius - radius), elevation, 0.5);
});
