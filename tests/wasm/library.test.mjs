// The package's calls in Node, against the server.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { recipesUnder } from "../browser/recipes.mjs";
import { run, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { filesIn, importInstalled, installed, project } from "./installed.mjs";

const { NoisetileError, open, openWorld, version } = await importInstalled("index.js");

const EXAMPLES = filesIn("docs/examples");
const bytesOf = ({ buffer }) => Buffer.from(buffer);

let daemon, haven;
before(async () => ([daemon, haven] = await Promise.all([startDaemon(), open({ world: "haven" })])));
after(() => daemon.stop());

/** Holds a world of the user's own to what `noisetile render` makes of the same files. */
async function assertRendersAlike(t, world, files, query) {
  const folder = scratchFolder(t);
  for (const [name, contents] of Object.entries({ ...files, "mine.json": JSON.stringify(world) })) {
    fs.writeFileSync(`${folder}/${name}`, contents);
  }
  const { stdout, stderr, status } = run(["render", "--worlds", folder, "world=mine", query, "format=raw", "-o", "-"], {}, "buffer");
  assert.equal(status, 0, String(stderr));
  assert.ok(stdout.equals(bytesOf((await openWorld(world, files, query)).fill().data)), query);
}

test("the manual's example runs", async () => {
  const [script] = recipesUnder("Calls", "", "docs/javascript.md");
  const said = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: project, encoding: "utf8" });
  const { elevation } = await daemon.json("/points?world=haven&seed=7&detail=2&path=3600,4800");
  assert.match(said, /middle is at \d+\.\d m/);
  assert.ok(said.includes(`The player is at ${elevation[0].toFixed(1)} m.`), said);
});

test("the module is under half a MiB gzipped, and has the program's version", async () => {
  assert.ok(gzipSync(fs.readFileSync(`${installed}/noisetile.wasm`), { level: 9 }).length < 2 ** 19);
  assert.equal(`noisetile ${await version()}\n`, run(["--version"]).stdout);
});

test("images are the server's, in arrays of their depth", async () => {
  const tile = "z=2&x=1&y=1&size=40";
  for (const [layer, type] of [["satellite", Uint8Array], ["height", Uint16Array], ["elevation", Float32Array]]) {
    const { data, ...shape } = haven.fill(`${tile}&layer=${layer}`);
    assert.ok(data instanceof type);
    assert.deepEqual(bytesOf(data), await daemon.body(`/tile?world=haven&${tile}&layer=${layer}&format=raw`));
    assert.deepEqual(haven.shapeOf(`${tile}&layer=${layer}`), shape);
  }
  const window = { center: [4000, 4000], extent: [600, 300], resolution: 10, layer: "normal" };
  assert.deepEqual(haven.shapeOf(window), { width: 60, height: 30, channels: 3, depth: 8, size: 5400, extent: [600, 300] });
  assert.deepEqual(bytesOf(haven.encode(new URLSearchParams(tile))), await daemon.body(`/tile?world=haven&${tile}`));
});

test("places and things are the server's", async () => {
  const points = await daemon.json("/points?world=haven&path=3600,4800;5000,3000&channels=flow,damp");
  const { elevations, gradients, channels } = haven.sample([[3600, 4800], [5000, 3000]], "channels=flow,damp");
  const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(1)));
  const slopes = [0, 2].map((i) => (Math.atan(Math.hypot(gradients[i], gradients[i + 1])) * 180) / Math.PI);
  assert.deepEqual(rounded(elevations), rounded(points.elevation));
  assert.deepEqual(rounded(slopes), rounded(points.slope));
  assert.deepEqual(rounded(channels), rounded([0, 1].flatMap((i) => [points.channels.flow[i], points.channels.damp[i]])));
  assert.deepEqual(haven.sample(Float32Array.of(3600, 4800, 5000, 3000)), { elevations, gradients, channels: new Float64Array() });

  const { features } = await daemon.json("/scatter?world=haven&center=3600,4800&extent=300");
  assert.ok(features.length > 10);
  assert.deepEqual(
    haven.scatter("center=3600,4800&extent=300").map(({ kind, place, size, elevation }) => [kind, ...[...place, size, elevation].map(Math.round)]).slice(0, 10),
    features.map(({ geometry, properties: { kind, size, elevation } }) => [kind, ...[...geometry.coordinates.slice(0, 2), size, elevation].map(Math.round)]).slice(0, 10),
  );
});

test("a terrain describes itself as the server does", async () => {
  const names = ({ features }) => features.map(({ properties }) => properties.name);
  const expected = names(await daemon.json("/gazetteer?world=haven&limit=5"));
  assert.equal(expected.length, 5);
  assert.deepEqual(names(JSON.parse(haven.describe("/gazetteer", { limit: 5 }))), expected);
  assert.throws(() => haven.describe("/nowhere"), NoisetileError);
});

test("worlds of one's own have pictures, features, bases and knobs", async (t) => {
  const { "isle.json": isle, "sketch.png": sketch, "village.geojson": village } = EXAMPLES;
  const query = "layer=elevation&size=64";
  await assertRendersAlike(t, { version: 1, extends: "isle" }, { "isle.json": isle, "sketch.png": sketch }, query);
  await assertRendersAlike(t, { version: 1, extends: "haven", features: "village.geojson" }, { "village.geojson": String(village) }, query);
  const lifted = { version: 1, knobs: { lift: { value: 0, range: [0, 99] } }, output: "a", nodes: { n: { type: "perlin", range: [0, 9] }, a: { add: ["n", "lift"] } } };
  await assertRendersAlike(t, lifted, {}, `${query}&knobs=lift:50`);
});

test("they read GeoTIFFs, and PNGs of every kind", async (t) => {
  const folder = scratchFolder(t);
  fs.writeFileSync(`${folder}/dem.tif`, haven.encode("layer=elevation&format=tiff&size=48"));
  const variants = {
    "deflate.tif": "-co COMPRESS=DEFLATE -co PREDICTOR=3",
    "lzw.tif": "-co COMPRESS=LZW -ot Int16 -co PREDICTOR=2 -co ENDIANNESS=BIG",
    "packbits.tif": "-co COMPRESS=PACKBITS -co BIGTIFF=YES",
    "deep.png": "-ot UInt16 -scale",
    "shallow.png": "-ot Byte -scale 0 900 0 15 -co NBITS=4 -a_nodata 0",
    "alpha.png": "-ot Byte -scale -b 1 -b 1",
    "zstd.tif": "-co COMPRESS=ZSTD",
  };
  for (const [name, flags] of Object.entries(variants)) {
    execFileSync("gdal_translate", ["-q", ...flags.split(" "), "dem.tif", name], { cwd: folder });
    const world = { version: 1, width: 8192, output: "a", nodes: { a: { image: name } } };
    const files = { [name]: fs.readFileSync(`${folder}/${name}`) };
    await (name === "zstd.tif"
      ? assert.rejects(openWorld(world, files), /convert it with gdal_translate -co COMPRESS=DEFLATE/)
      : assertRendersAlike(t, world, files, "layer=elevation&size=64"));
  }
});

test("bad input is refused with its cause, and leaves a terrain usable", async () => {
  const refusal = (parameter, message, status = "BAD_INPUT") => ({ constructor: NoisetileError, parameter, message, status });
  const terrain = await open("size=8");
  const first = terrain.fill();
  assert.throws(() => terrain.fill("octavs=3"), refusal("octavs", /did you mean "octaves"/));
  assert.throws(() => terrain.encode("size=9000"), refusal("size", /8193/));
  assert.throws(() => terrain.sample([1, 2, 3]), refusal("", /two numbers/));
  assert.throws(() => terrain.sample([1, NaN]), NoisetileError);
  assert.deepEqual(terrain.fill(), first);
  terrain.close();
  assert.throws(() => terrain.fill(), refusal("", /closed/));

  const isle = EXAMPLES["isle.json"];
  await assert.rejects(open("world=tera"), refusal("world", /terra/));
  await assert.rejects(openWorld("{"), /line 1/);
  await assert.rejects(openWorld(isle), /sketch.png.*no picture of this name/);
  await assert.rejects(openWorld(isle, { "sketch.png": new Blob() }), refusal("", /"sketch.png" must be a string, an ArrayBuffer/));
  await assert.rejects(openWorld(isle, { "sketch.png": EXAMPLES["sketch.png"].subarray(0, 500) }), { constructor: NoisetileError, message: /sketch.png/ });
});

test("TypeScript knows the calls", () => {
  const scripts = ["Calls", "MapLibre"].map((heading) => recipesUnder(heading, "", "docs/javascript.md")[0]);
  fs.symlinkSync(path.resolve("src/web/node_modules/maplibre-gl"), `${project}/node_modules/maplibre-gl`);
  fs.writeFileSync(`${project}/main.ts`, `${scripts.join("\n")}\nisland.sample("here");`);
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "main.ts"];
  const { stdout } = spawnSync(path.resolve("tests/node_modules/.bin/tsc"), flags, { cwd: project, encoding: "utf8" });
  assert.match(stdout, /^main.ts\(\d+,\d+\): error TS2345: Argument of type 'string'[^\n]*\n( .*\n)*$/);
});
