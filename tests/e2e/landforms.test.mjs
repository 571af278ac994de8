// What a drain's optional inputs make of the same ground.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { daemonFor } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { gridsOf, highest, mean, where } from "../support/grid.mjs";

const SIZE = 256;

/** A plateau with the sea to its west, drained in each of these ways. Gives a reader of their nodes. */
async function plateaus(t, drains) {
  const folder = scratchFolder(t);
  for (const [name, drain] of Object.entries(drains)) {
    const nodes = {
      x: { coordinate: "x" },
      g: { curve: "x", points: [[0, -200], [20e3, 0], [40e3, 1200], [400e3, 1500]] },
      d: { drain: "g", ruggedness: 0.3, ...drain },
      cut: { incision: "d" },
      water: { water: "d" },
      slope: { slope: "d" },
      pitch: { coordinate: "pitch" },
    };
    fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify({ version: 1, width: 400e3, elevation: [-500, 3000], output: "d", nodes }));
  }
  const daemon = await daemonFor(t, ["--worlds", folder]);
  const read = async (world, node, extent = 12e3) => (await gridsOf(daemon, `world=${world}&center=120000,200000&extent=${extent}`, [node], SIZE))[0];
  return Object.assign(read, { daemon, folder });
}

const share = (grid, holds) => where(grid, holds).length / grid.length;

/** How far the ground strays from the mean of its neighbours, `step` apart in the grid. */
const bumpiness = (grid, step = 1) => 
  mean(where(grid, (_, i) => i > SIZE && i < grid.length - SIZE && i % SIZE > 0 && i % SIZE < SIZE - 1).map((i) => Math.abs(2 * grid[i] - grid[i - step] - grid[i + step])));

test("hard rock stands as tableland, with cliffs between", async (t) => {
  const read = await plateaus(t, { soft: {}, hard: { hardness: 1 } });
  const [soft, hard] = [await read("soft", "slope"), await read("hard", "slope")];
  assert.ok(share(hard, (degrees) => degrees > 35) > 3 * share(soft, (degrees) => degrees > 35) + 0.005);
  assert.ok(mean(await read("hard", "cut", 40e3)) < 0.8 * mean(await read("soft", "cut", 40e3)));
});

test("hard rock makes no pits in a plain", async (t) => {
  const read = await plateaus(t, { plain: { hardness: 1, ruggedness: 0.05 } });
  for (const center of ["100000,100000", "200000,150000", "300000,300000"]) {
    const [slope] = await gridsOf(read.daemon, `world=plain&center=${center}&extent=5000`, ["slope"], SIZE);
    assert.ok(share(slope, (degrees) => degrees > 8) < 0.02, center);
  }
});

test("creep rounds the hills, and keeps their height", async (t) => {
  const read = await plateaus(t, { sharp: {}, round: { creep: 600 } });
  const [sharp, round] = [await read("sharp", "d", 8e3), await read("round", "d", 8e3)];
  assert.ok(bumpiness(round) < 0.7 * bumpiness(sharp), `${bumpiness(round)} and ${bumpiness(sharp)}`);
  assert.ok(Math.abs(highest(round) - highest(sharp)) < 100);
});

test("ice leaves flat floors in mountains, and lakes on plains", async (t) => {
  const plain = { ruggedness: 0.1 };
  const read = await plateaus(t, { mild: { ruggedness: 0.5 }, icy: { ruggedness: 0.5, temperature: -5 }, plain, scoured: { ...plain, temperature: -5 } });
  const floors = async (world) => share(await read(world, "slope", 25e3), (degrees) => degrees < 3);
  const [icy, mild] = [await floors("icy"), await floors("mild")];
  assert.ok(icy > 1.5 * mild, `${icy} and ${mild}`);
  const lakes = async (world) => share(await read(world, "water", 60e3), (depth) => depth > 0.5);
  const [scoured, unscoured] = [await lakes("scoured"), await lakes("plain")];
  assert.ok(scoured > unscoured + 0.001, `${scoured} and ${unscoured}`);
});

test("dunes lie across the wind, and are no taller than asked", async (t) => {
  const desert = { ruggedness: 0, rain: 10 };
  const read = await plateaus(t, { bare: desert, sandy: { ...desert, dunes: 40 } });
  const [bare, sandy] = [await read("bare", "d", 5e3), await read("sandy", "d", 5e3)];
  const dunes = sandy.map((metres, i) => metres - bare[i]);
  assert.ok(highest(dunes) > 15 && highest(dunes) < 45, String(highest(dunes)));
  assert.ok(bumpiness(dunes, 1) > 1.3 * bumpiness(dunes, SIZE));
});

test("incision is the ground less the terrain, and satellite darkens with it", async (t) => {
  const read = await plateaus(t, { deep: { ruggedness: 0.5 } });
  const [ground, terrain, cut] = await Promise.all(["g", "d", "cut"].map((node) => read("deep", node)));
  assert.ok(mean(cut) > 200 && mean(cut.map((metres, i) => Math.abs(ground[i] - terrain[i] - metres))) < 1);

  const file = { version: 1, extends: "deep", cover: [{ name: "clay", colour: "#808080" }] };
  fs.writeFileSync(path.join(read.folder, "grey.json"), JSON.stringify(file));
  const daemon = await daemonFor(t, ["--worlds", read.folder]);
  const pixels = await daemon.body(`/tile?world=grey&center=120000,200000&extent=12000&size=${SIZE}&layer=satellite&format=raw&exaggeration=0`);
  const redWhere = (holds) => mean(where(cut, holds).map((i) => pixels[3 * i]));
  const usual = mean(cut);
  assert.ok(redWhere((metres) => metres > 1.3 * usual) < redWhere((metres) => metres < 0.7 * usual) - 3);
});

test("pitch is the metres of a pixel", async (t) => {
  const read = await plateaus(t, { any: {} });
  for (const extent of [2560, 25600]) {
    assert.ok(Math.abs(mean(await read("any", "pitch", extent)) / (extent / SIZE) - 1) < 1e-4);
  }
});
