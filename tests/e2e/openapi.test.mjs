import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor } from "../support/daemon.mjs";

test("OpenAPI follows the settings, and the tables of routes and parameters", async (t) => {
  const url = "https://maps.example/terrain";
  const daemon = await daemonFor(t, ["--public-url", url, "--max-size", "1025"]);
  const { servers, paths, components } = await daemon.json("/openapi.json");
  assert.deepEqual(servers, [{ url }]);

  assert.ok(paths["/tiles/{z}/{x}/{y}@2x.png"].get.responses[503]);
  assert.ok(paths["/point"].get.responses[503]);
  assert.equal(paths["/tile.json"].get.responses[503], undefined);

  const { parameters } = await daemon.json("/meta?size=1");
  for (const name of Object.keys(parameters)) {
    assert.equal(components.parameters[name].name, name);
  }
  const { size, octaves, gain, gradients } = components.parameters;
  assert.equal(size.schema.maximum, 1025);
  assert.equal(octaves.schema.default, "auto");
  assert.equal(gain["x-group"], "noise");
  assert.deepEqual(gain["x-no-effect-when"][0].octaves, ["1"]);
  assert.ok(gradients["x-no-effect-when"][0].type.includes("cellular"));
});
