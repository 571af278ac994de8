// Levels as glTF: that they are valid, and agree with the tiles and lists of the same ground.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";

import { daemonFor, run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { readGlb } from "../support/glb.mjs";
import { assertAllNear, assertNear } from "../support/near.mjs";

/** A lake, its river, the sea and woods. No side is a whole number of patches. */
const SHORE = "world=haven&center=6300,5300&extent=1000,600&size=151x91";
const WINDOWS = [
  SHORE,
  "world=earth&center=-70.4,17.7&extent=200000&size=70",
  "world=moon&bbox=179,50,-179,51&size=65",
  "world=earth&z=9&x=155&y=230&size=40",
  "width=2000&elevation=-100,100&size=65",
  "size=2",
];

const ROUNDING = 1e-3; // metres

/** The level of a window, and the floats of that window's layers, by column and row. */
async function load(daemon, window, more = "") {
  const { image, extent, metres_per_pixel: step } = await daemon.json(`/meta?${window}&edge=shared`);
  const sides = [image.width - 1, image.height - 1];
  return {
    ...readGlb(await daemon.body(`/tile?${window}&format=glb${more}`)),
    step,
    sides,
    sampleAt: ([x, , z]) => [x, z].map((metres, axis) => Math.round((metres / extent[axis] + 0.5) * sides[axis])),
    async layer(query) {
      const bytes = await daemon.body(`/tile?${window}&edge=shared&format=raw&depth=32&${query}`);
      const channels = bytes.length / (4 * image.width * image.height);
      return (column, row, channel = 0) => bytes.readFloatLE(4 * (channels * (row * image.width + column) + channel));
    },
  };
}

const areaOf = (a, b, c) => ((b[1] - a[1]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[1] - a[1])) / 2;

/** A mesh's height at each sample that it covers, as a map from "column,row"; and its area in cells. */
function rasterise({ POSITION, triangles }, sampleAt) {
  const heights = new Map();
  let cells = 0;
  for (const corners of triangles.map((triangle) => triangle.map((i) => POSITION[i]))) {
    const [a, b, c] = corners.map(sampleAt);
    const area = areaOf(a, b, c);
    assert.ok(area > 0, `${corners} does not face up`);
    cells += area;
    for (let x = Math.min(a[0], b[0], c[0]); x <= Math.max(a[0], b[0], c[0]); x++) {
      for (let y = Math.min(a[1], b[1], c[1]); y <= Math.max(a[1], b[1], c[1]); y++) {
        const weights = [areaOf([x, y], b, c), areaOf(a, [x, y], c), areaOf(a, b, [x, y])];
        if (Math.min(...weights) >= 0) {
          heights.set(`${x},${y}`, weights.reduce((sum, weight, i) => sum + (weight / area) * corners[i][1], 0));
        }
      }
    }
  }
  return { heights, cells };
}

/** The sides that only one triangle has. */
function countOpenSides(triangles) {
  const sides = triangles.flatMap((triangle) => triangle.map((from, i) => [from, triangle[(i + 1) % 3]]));
  const all = new Set(sides.map(String));
  return sides.filter(([from, to]) => !all.has(`${to},${from}`)).length;
}

const numbersOf = (key) => key.split(",").map(Number);

test("levels", async (t) => {
  const daemon = await daemonFor(t);

  await t.test("pass Khronos's validator", async () => {
    for (const window of [...WINDOWS, "world=earth&projection=geographic&size=33", "world=moon&face=py&size=9"]) {
      const { headers, body } = await daemon.get(`/tile?${window}&format=glb`);
      assert.equal(headers["content-type"], "model/gltf-binary", `${window}: ${body}`);
      const { issues } = await validator.validateBytes(new Uint8Array(body));
      assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
      assert.deepEqual(Object.keys(readGlb(body)).slice(0, 2), ["ground", "water"]);
    }
  });

  await t.test("have ground with no cracks, within the stated error of every sample", async () => {
    for (const window of WINDOWS) {
      for (const precision of [0, 0.2, 30]) {
        const { ground, step, sides, sampleAt, layer } = await load(daemon, window, `&precision=${precision}`);
        const elevation = await layer("layer=elevation");
        const { heights, cells } = rasterise(ground, sampleAt);
        assert.equal(cells, sides[0] * sides[1]);
        assert.equal(heights.size, (sides[0] + 1) * (sides[1] + 1));
        assert.equal(countOpenSides(ground.triangles), 2 * (sides[0] + sides[1]));
        for (const [at, height] of heights) {
          assertNear(height, elevation(...numbersOf(at)), (precision || step / 8) + ROUNDING, `${window} at ${at}:`);
        }
      }
    }
  });

  await t.test("have fewer triangles for a larger error", async () => {
    const count = async (precision) => (await load(daemon, SHORE, `&precision=${precision}`)).ground.triangles.length;
    const [fine, usual] = [await count(0.01), await count(0)];
    assert.ok(usual < 0.4 * 2 * 150 * 90 && fine > 2 * usual, `${usual} and ${fine}`);
  });

  await t.test("have the normals of layer=normal", async () => {
    for (const window of WINDOWS.slice(0, -1)) {
      const { ground, sampleAt, layer } = await load(daemon, window);
      const normal = await layer("layer=normal");
      ground.POSITION.forEach((position, i) => {
        const [east, north, up] = [0, 1, 2].map((channel) => normal(...sampleAt(position), channel));
        assertAllNear(ground.NORMAL[i], [east, up, -north], 1e-4);
      });
    }
  });

  await t.test("have the unshaded satellite layer stretched over them", async () => {
    const window = "world=earth&center=-70.4,17.7&extent=200000,100000";
    const { ground, sides, sampleAt } = await load(daemon, `${window}&size=33x17`);
    const picture = await daemon.body(`/tile?${window}&size=64x32&layer=satellite&exaggeration=0`);
    assert.deepEqual(...[ground.texture, picture].map((input) => execFileSync("pngtopam", { input })));
    const shares = ground.POSITION.flatMap((position) => sampleAt(position).map((at, axis) => at / sides[axis]));
    assertAllNear(ground.TEXCOORD_0.flat(), shares, 1e-6);
  });

  await t.test("have water at its level over the sea, lakes and rivers, and none over dry land", async () => {
    const { water, step, sides, sampleAt, layer } = await load(daemon, SHORE);
    const [elevation, depth] = [await layer("layer=elevation"), await layer("layer=channels&channels=water")];
    const { heights } = rasterise(water, sampleAt);
    const seen = { fresh: 0, sea: 0, dry: 0 };
    for (let x = 0; x <= sides[0]; x++) {
      for (let y = 0; y <= sides[1]; y++) {
        const [bed, height] = [elevation(x, y), heights.get(`${x},${y}`)];
        const kind = depth(x, y) > 0 ? "fresh" : bed < 0 ? "sea" : "dry";
        seen[kind]++;
        if (kind === "dry") {
          assert.ok(height === undefined || height <= bed + ROUNDING, `${x},${y} is flooded`);
        } else {
          assertNear(height, kind === "sea" ? 0 : bed + depth(x, y), step / 80 + ROUNDING, `${x},${y}:`);
        }
      }
    }
    assert.ok(Math.min(...Object.values(seen)) > 200, JSON.stringify(seen));
  });

  await t.test("have the things of /scatter, on the ground", async () => {
    const { features } = await daemon.json(`/scatter?${SHORE.replace(/&size.*/, "")}`);
    const level = await load(daemon, SHORE);
    const { heights } = rasterise(level.ground, level.sampleAt);
    const kinds = new Set(features.map(({ properties }) => properties.kind));
    assert.ok(kinds.size >= 3);
    for (const kind of kinds) {
      const listed = features.filter(({ properties }) => properties.kind === kind);
      const { TRANSLATION, SCALE } = level[kind];
      const expected = listed.flatMap(({ geometry, properties }) => [...geometry.coordinates.slice(0, 2), properties.size]);
      assertAllNear(TRANSLATION.flatMap(([x, , z], i) => [6300 + x, 5300 + z, SCALE[i][1]]), expected, 2 * ROUNDING);
      for (const position of TRANSLATION) {
        const [x, y] = level.sampleAt(position);
        const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => heights.get(`${x + dx},${y + dy}`) ?? []));
        assert.ok(position[1] >= Math.min(...around) - ROUNDING && position[1] <= Math.max(...around) + ROUNDING);
      }
    }
  });

  await t.test("are the same from render", async () => {
    const file = path.join(scratchFolder(t), "a.glb");
    const { stderr } = run(["render", ...SHORE.split("&"), "precision=2", "-o", file]);
    assert.match(stderr, /^Wrote .*a.glb: glTF 2.0, within 2 m of 151 x 91 samples\nGround: .*\n$/);
    assert.ok(fs.readFileSync(file).equals(await daemon.body(`/tile?${SHORE}&format=glb&precision=2`)));
  });

  await t.test("are refused with the cause", async () => {
    for (const [target, cause] of Object.entries({
      "/tile?layer=height": /layer is a level's texture/,
      "/tile?layer=vector": /layer is a level's texture/,
      "/tile?edge=center": /edge must be shared/,
      "/tile?size=1": /at least 2/,
      "/tile?size=2049": /max_work/,
      "/tile.json?": /format must be png/,
      "/gdal.xml?": /format must be png or tiff/,
    })) {
      const reply = await daemon.get(`${target}&format=glb`);
      assert.equal(reply.status, 400, target);
      assert.match(reply.json().detail, cause);
    }
    const folder = scratchFolder(t);
    assert.match(run(["render", "size=2050", "-o", `${folder}/a.glb`]).stderr, /may have 2049 samples a side/);
    assert.match(run(["export", "format=glb", "--zoom", "0", "-o", folder]).stderr, /levels make no pyramid/);
    assert.deepEqual(fs.readdirSync(folder), []);
  });
});

test("a wide level has an even share of the things, and render says so", (t) => {
  const folder = scratchFolder(t);
  const cover = [1, 10].map((spacing) => ({ name: `every ${spacing}`, colour: "#208020", where: 0.5, scatter: { spacing, size: 1 } }));
  const world = { version: 1, width: 10000, output: "land", nodes: { land: { abs: 50 } }, cover: [{ name: "soil", colour: "#808080" }, ...cover] };
  fs.writeFileSync(`${folder}/wood.json`, JSON.stringify(world));
  const { stderr } = run(["render", "world=wood", "size=3", "--worlds", folder, "-o", `${folder}/a.glb`]);
  assert.match(stderr, /Things: {2}0% of those with a spacing of 1 m.*\nThings: {2}25% of those with a spacing of 10 m/);
  const level = readGlb(fs.readFileSync(`${folder}/a.glb`));
  assert.deepEqual(Object.keys(level), ["ground", "water", "every 10"]);
  const places = level["every 10"].TRANSLATION;
  assertNear(places.length, 0.5 * 250000, 2500);
  assertNear(places.filter(([x, , z]) => x > 0 && z > 0).length, places.length / 4, 1000);
});
