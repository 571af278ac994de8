// A drain keeps the ground that it is given.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { daemonFor, run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { gridsOf, highest, mean, where } from "../support/grid.mjs";

/** Serves each world, as nodes that end in `g` and the keys of the drain `d` of that. */
function serve(t, worlds, folder = scratchFolder(t)) {
  for (const [name, { nodes, drain, ...keys }] of Object.entries(worlds)) {
    const drained = { ...nodes, d: { drain: "g", ...drain }, flow: { flow: "d" } };
    const world = { version: 1, elevation: [-500, 6000], output: "d", ...keys, nodes: drained };
    fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify(world));
  }
  return daemonFor(t, ["--worlds", folder]);
}

const HILLS = { type: "simplex", wavelength: 60000, octaves: 2, range: [0, 3000] };

test("a picture of land with valleys keeps its mean, shape and summits, and its rivers run in them", async (t) => {
  const folder = scratchFolder(t);
  const width = 48000;
  const first = await serve(t, { first: { width, nodes: { g: HILLS } } }, folder);
  assert.equal(run(["render", "world=first", "size=512", "--worlds", folder, "-o", `${folder}/land.png`]).status, 0);
  const nodes = { g: { image: "land.png", range: [-500, 6000] } };
  const daemon = await serve(t, { again: { width, nodes } }, folder);
  const [given, drained, flow] = await gridsOf(daemon, "world=again&seed=5", ["g", "d", "flow"], 512);
  const relief = highest(given) + highest(given.map((metres) => -metres));
  const errors = drained.map((metres, i) => metres - given[i]);
  assert.ok(Math.abs(mean(errors)) < 0.01 * relief, `mean ${mean(errors)} of ${relief}`);
  assert.ok(Math.sqrt(mean(errors.map((error) => error ** 2))) < 0.025 * relief);
  assert.ok(Math.abs(highest(drained) - highest(given)) < 0.05 * relief);

  const [oldFlow] = await gridsOf(first, "world=first", ["flow"], 512);
  const rivers = where(flow, (km2) => km2 > 20);
  const isInOldValley = (i) => [0, 1, -1, 512, -512, 513, -513, 511, -511].some((step) => oldFlow[i + step] > 0);
  assert.ok(rivers.length > 1000 && mean(rivers.map(isInOldValley)) > 0.85, String(mean(rivers.map(isInOldValley))));
});

test("a mountain of any size keeps its height, and gains valleys as ruggedness asks", async (t) => {
  const cases = [[8192, 3000, 900], [200e3, 15e3, 2000], [4e6, 15e3, 2000], [4e6, 200e3, 3000], [4e6, 1500, 400]];
  const worlds = {};
  for (const [k, [width, radius, height]] of cases.entries()) {
    const points = [[0, height + 100], [0.6 * radius, height / 4 + 100], [radius, 100], [0.45 * width, 50], [0.49 * width, -100]];
    const nodes = { r: { distance_to: [[width / 2, width / 2]] }, g: { curve: "r", points } };
    [0.2, 0.5].forEach((ruggedness, r) => (worlds[`m${k}-${r}`] = { width, nodes, drain: { ruggedness } }));
  }
  const daemon = await serve(t, worlds);
  for (const [k, [width, radius, height]] of cases.entries()) {
    const cuts = [];
    for (const r of [0, 1]) {
      const query = `world=m${k}-${r}&seed=${k}&center=${width / 2},${width / 2}&extent=${radius}`;
      const [given, drained] = await gridsOf(daemon, query, ["g", "d"], 256);
      assert.ok(Math.abs(highest(drained) - highest(given)) < 0.08 * height, `${query}: ${highest(drained)}`);
      cuts.push(mean(given) - mean(drained));
    }
    assert.ok(radius < 3000 || (cuts[0] > 0 && cuts[1] > 2 * cuts[0]), `${k}: ${cuts}`);
  }
});

test("land runs off the map's edge as it lies within it", async (t) => {
  const g = { type: "simplex", wavelength: 8000, octaves: 2, range: [300, 1500] };
  const daemon = await serve(t, { edge: { width: 8192, nodes: { g } } });
  const steepest = async (center) => {
    const [ground] = await gridsOf(daemon, `world=edge&center=${center}&extent=256`, ["d"], 256);
    return highest(ground.slice(256).map((metres, i) => Math.abs(metres - ground[i])));
  };
  for (const center of ["8192,4096", "0,2000", "3000,0", "5000,8192", "8192,8192"]) {
    assert.ok((await steepest(center)) < 3.5, `${center}: ${await steepest(center)}`);
  }
});

test("a wide plateau keeps its height behind its front", async (t) => {
  const points = [[900e3, 5000], [1100e3, 400], [2500e3, 100], [2600e3, -200]];
  const nodes = { r: { distance_to: [[0, 0]] }, g: { curve: "r", points } };
  const daemon = await serve(t, { tibet: { surface: "sphere", nodes, drain: { ruggedness: 0.2 } } });
  const [away, drained] = await gridsOf(daemon, "world=tibet&center=0,0&extent=1200000", ["r", "d"], 128);
  const kept = mean(drained.filter((_, i) => away[i] < 500e3));
  assert.ok(kept > 4500, String(kept));
});

test("on a sphere, a hollow larger than the Mediterranean is sea, even in a desert", async (t) => {
  const world = (radius) => ({
    surface: "sphere",
    nodes: {
      r: { distance_to: [[0, 0]] },
      g: { curve: "r", points: [[radius - 2e5, -400], [radius + 2e5, 400], [9e6, 400], [10e6, -400]] },
    },
    drain: { rain: 10 },
  });
  const daemon = await serve(t, { wide: world(1200e3), narrow: world(600e3) });
  const middleOf = async (name) => (await daemon.json(`/point?world=${name}&lon=0&lat=0&z=2`)).elevation;
  assert.ok(Math.abs((await middleOf("wide")) + 400) < 1);
  assert.ok((await middleOf("narrow")) > -100);
});
