// config/world.schema.json, under a validator that editors' tools use.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { writeSteps } from "./world-steps.mjs";
import { daemonFor, run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";

const read = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const filesIn = (folder, ending) =>
  fs.readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? path.join(folder, name) : []));

const schema = read("config/world.schema.json");
const validate = new Ajv({ allowUnionTypes: true, strictTypes: true }).compile(schema);
const assertValid = (world, name) =>
  assert.ok(validate(world), `${name}: ${JSON.stringify(validate.errors)}`);

const withTop = (top) => ({ version: 1, output: "a", nodes: { a: { type: "value" } }, ...top });
const withNode = (a) => withTop({ nodes: { a, n: { type: "value" } } });

function loads(t, world) {
  const file = path.join(scratchFolder(t), "world.json");
  fs.writeFileSync(file, JSON.stringify(world));
  return run(["check", file]).status === 0;
}

test("the server gives the same schema, and every key in it has help", async (t) => {
  const daemon = await daemonFor(t);
  assert.deepEqual(await daemon.json("/world.schema.json"), schema);
  const kinds = schema.definitions.node.properties;
  for (const [name, { properties }] of Object.entries({ schema, ...schema.definitions })) {
    for (const [key, { description }] of Object.entries(properties)) {
      assert.ok(description ?? (key === name && kinds[key].description), `${name}: ${key}`);
    }
  }
});

test("the built-in worlds and the docs' examples pass", (t) => {
  const steps = scratchFolder(t);
  writeSteps(steps);
  const files = ["config/worlds", steps].flatMap((folder) => filesIn(folder, ".json"));
  files.forEach((file) => assertValid(read(file), file));

  const examples = filesIn("docs", ".md").flatMap((page) =>
    [...fs.readFileSync(page, "utf8").matchAll(/^```json\r?\n(\{.*?)^```/gms)]
      .filter(([, text]) => text.includes('"nodes"'))
      .map(([, text]) => [JSON.parse(text), page]),
  );
  assert.ok(examples.length >= 2);
  examples.forEach(([world, page]) => assertValid(world, page));
});

test("synonyms pass, as they load", (t) => {
  for (const world of [
    withTop({ $schema: "http://localhost:8080/world.schema.json", bump: -2 }),
    withNode({ type: "value", persistence: 0.4, smoothness: 2, warp: 1, note: "" }),
    withNode({ type: "perlin", smoothing: "smootherstep", octaves: "auto", max_octaves: "none" }),
  ]) {
    assertValid(world, JSON.stringify(world));
    assert.ok(loads(t, world));
  }
});

test("typical mistakes fail where they are made, and don't load either", (t) => {
  for (const [world, where] of [
    [withTop({ version: 2 }), "/version"],
    [withTop({ output: undefined }), ""],
    [withTop({ colors: [] }), ""],
    [withTop({ $schema: 7 }), "/$schema"],
    [withTop({ surface: "globe" }), "/surface"],
    [withTop({ elevation: [0] }), "/elevation"],
    [withTop({ view: { zoom: 40 } }), "/view/zoom"],
    [withTop({ colours: [0, 1].map((metres) => [metres, "red"]) }), "/colours/0/1"],
    [withTop({ nodes: {} }), "/nodes"],
    [withNode({ frequency: 4 }), "/nodes/a"],
    [withNode({ type: "perlin", frequncy: 4 }), "/nodes/a"],
    [withNode({ type: "worley" }), "/nodes/a/type"],
    [withNode({ type: "perlin", octaves: 2.5 }), "/nodes/a/octaves"],
    [withNode({ add: ["n"] }), "/nodes/a/add"],
    [withNode({ add: ["n", { type: "value" }] }), "/nodes/a/add/1"],
    [withNode({ add: ["n", 1], multiply: ["n", 2] }), "/nodes/a"],
    [withNode({ blend: ["n", 1] }), "/nodes/a"],
    [withNode({ curve: "n" }), "/nodes/a"],
    [withNode({ smoothstep: "n", from: 1 }), "/nodes/a"],
    [withNode({ distance_to: [1, 2] }), "/nodes/a/distance_to/0"],
    [withNode({ image: "a.png", bounds: [0, 0] }), "/nodes/a/bounds"],
  ]) {
    const text = JSON.stringify(world);
    assert.equal(validate(JSON.parse(text)), false, text);
    assert.equal(validate.errors[0].instancePath, where, text);
    assert.equal(loads(t, world), false, text);
  }
});
