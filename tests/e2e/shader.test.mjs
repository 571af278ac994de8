import assert from "node:assert/strict";
import { test } from "node:test";

import { daemonFor, run } from "../support/daemon.mjs";

test("the command gives the server's shader, whose first line names its tiles", async (t) => {
  const daemon = await daemonFor(t);
  const source = String(await daemon.body("/shader?type=cellular&cell=id&wavelength=500&width=4000&time=3&layer=normal"));
  assert.equal(run(["shader", "type=cellular", "cell=id", "frequency=8", "width=4000"]).stdout.replace(/.*/, ""), source.replace(/.*/, ""));
  assert.deepEqual(await daemon.body(source.match(/\/tile\?.*/)[0]), await daemon.body("/tile?type=cellular&cell=id&frequency=8"));
});

test("worlds, the sphere and other languages are refused by name", async (t) => {
  const daemon = await daemonFor(t);
  for (const query of ["world=terra", "surface=sphere", "language=hlsl"]) {
    const reply = await daemon.get(`/shader?${query}`);
    assert.deepEqual([reply.status, reply.json().parameter], [400, query.split("=")[0]]);
  }
});
