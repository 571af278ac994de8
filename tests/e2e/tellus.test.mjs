// The planet with plates.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { daemonFor } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { gridsOf, highest, mean } from "../support/grid.mjs";

const ROWS = 256;

/** Each cell of the globe, with its share of the area and the nodes that are asked for. */
async function globeOf(daemon, query, names = ["terrain", "water"]) {
  const body = await daemon.body(`/tile?${query}&projection=geographic&size=${2 * ROWS}x${ROWS}&detail=1&layer=channels&channels=${names}&format=raw&depth=32`);
  return Array.from({ length: 2 * ROWS * ROWS }, (_, cell) => ({
    area: (Math.sin((Math.PI * (Math.floor(cell / (2 * ROWS)) + 0.5)) / ROWS) * Math.PI) / (4 * ROWS * ROWS),
    ...Object.fromEntries(names.map((name, k) => [name, body.readFloatLE(4 * (cell * names.length + k))])),
  }));
}

const areaOf = (cells) => cells.reduce((sum, { area }) => sum + area, 0);
const seaOf = (cells) => areaOf(cells.filter(({ terrain, water }) => terrain < 0 && water === 0));

/** The heights under which these shares of the land lie; or with a `sign` of -1, depths of the sea. */
function percentiles(cells, sign, shares = [0.25, 0.5, 0.9, 0.99]) {
  const side = cells.filter(({ terrain }) => sign * terrain > 0).sort((a, b) => sign * (a.terrain - b.terrain));
  const whole = areaOf(side);
  return shares.map((share) => {
    let sum = 0;
    return sign * side.find(({ area }) => (sum += area) >= share * whole).terrain;
  });
}

function serve(t, worlds) {
  const folder = scratchFolder(t);
  for (const [name, world] of Object.entries(worlds)) {
    fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify({ version: 1, ...world }));
  }
  return daemonFor(t, ["--worlds", folder]);
}

test("its heights and depths are spread like the Earth's", async (t) => {
  const EARTH = [190, 448, 2163, 4729, 3015, 4089, 5363, 5968]; // from ETOPO5
  const daemon = await daemonFor(t);
  const found = [];
  for (const seed of [0, 1, 2]) {
    const cells = await globeOf(daemon, `world=tellus&seed=${seed}`);
    assert.ok(Math.abs(seaOf(cells) - 0.7) < 0.02);
    found.push([...percentiles(cells, 1), ...percentiles(cells, -1)]);
  }
  const ratios = EARTH.map((metres, i) => mean(found.map((each) => each[i])) / metres);
  assert.ok(ratios.every((ratio) => ratio > 0.75 && ratio < 1.3), ratios.join());
});

test("ocean is the share of sea, with no lake counted, over its whole range", async (t) => {
  const daemon = await daemonFor(t);
  for (const [seed, ocean, count] of [[2, 0.05, 11], [11, 0.3, 11], [3, 0.5, 32], [1, 0.98, 2]]) {
    const sea = seaOf(await globeOf(daemon, `world=tellus&seed=${seed}&knobs=ocean:${ocean},plate_count:${count}`));
    assert.ok(Math.abs(sea - ocean) < 0.02, `${sea} for ${ocean}`);
  }
});

test("terra's knobs act on it, within its elevation, and need no new plates", async (t) => {
  const daemon = await daemonFor(t);
  const { elevation } = (await daemon.json("/worlds")).worlds.find(({ name }) => name === "tellus");
  const groundAt = async (knobs) => (await gridsOf(daemon, `world=tellus&seed=3&knobs=${knobs}`, ["ground"], 512))[0];
  const usual = await groundAt("");
  const builds = await daemon.metric("drainage_builds_total");
  assert.ok(highest(await groundAt("mountain_height:0")) < highest(usual) / 10);
  const greatest = highest(await groundAt("mountain_height:1.5,sea_level:-2000"));
  assert.ok(greatest > 1.4 * highest(usual) + 2000 && greatest < elevation[1], String(greatest));
  assert.ok(highest((await groundAt("sea_level:2000,plate_count:11.3")).map((metres) => -metres)) < -elevation[0]);
  assert.equal(await daemon.metric("drainage_builds_total"), builds);
});

test("it fits both encodings of elevation", async (t) => {
  const daemon = await daemonFor(t);
  for (const layer of ["terrain-rgb", "terrarium"]) {
    assert.equal((await daemon.json(`/tile.json?world=tellus&layer=${layer}`)).encoding, layer === "terrarium" ? layer : "mapbox");
  }
});

test("the crust and the climate are smooth through the poles, and across the seam", async (t) => {
  const daemon = await daemonFor(t);
  const names = ["tectonics", "across", "clouds", "usual_air"];
  for (const centre of ["0,90", "0,-90", "180,10"]) {
    const risesOver = async (metres) =>
      (await gridsOf(daemon, `world=tellus&seed=3&center=${centre}&extent=${metres}`, names, 8))
        .map((grid) => highest(grid) + highest(grid.map((value) => -value)));
    // A smooth field changes ten times less across a tenth of the ground; a pinch or a seam does not.
    const [near, far] = [await risesOver(2000), await risesOver(20000)];
    names.forEach((name, k) => assert.ok(near[k] <= 0.2 * far[k], `${name} at ${centre}: ${near[k]} of ${far[k]}`));
  }
});

test("a world that extends it may replace its coasts and ranges, and have features", async (t) => {
  const peak = { type: "Feature", properties: { kind: "volcano", height: 3000, radius: 90000 }, geometry: { type: "Point", coordinates: [20, 0] } };
  const daemon = await serve(t, {
    mine: {
      extends: "tellus",
      features: { type: "FeatureCollection", features: [peak] },
      nodes: {
        away: { distance_to: [[20, 0]] },
        aside: { distance_to: [[5, -5], [5, 5]] },
        continents: { subtract: [3e6, "away"] },
        cordilleras: { subtract: [150e3, "aside"] },
      },
    },
  });
  const cells = await globeOf(daemon, "world=mine", ["terrain", "away"]);
  assert.ok(cells.every(({ terrain, away }) => Math.abs(away - 3e6) < 3e5 || terrain > 0 === away < 3e6));
  const topNear = async (centre) => highest((await gridsOf(daemon, `world=mine&center=${centre}&extent=200000`, ["terrain"], 256))[0]);
  assert.ok((await topNear("20,0")) > 2500);
  assert.ok((await topNear("5,0")) > 1200);
});

test("a file that takes terra's place leaves tellus as it is, even as a base", async (t) => {
  const daemon = await serve(t, { terra: { output: "flat", nodes: { flat: { abs: 1 } } }, same: { extends: "tellus" } });
  const tileOf = (world) => daemon.body(`/tile?world=${world}&size=16&layer=channels&channels=ground&format=raw&depth=32`);
  assert.deepEqual(await tileOf("same"), await tileOf("tellus"));
});
