import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { daemonFor } from "../support/daemon.mjs";

test("promtool accepts /metrics, before any request and after some", async (t) => {
  const daemon = await daemonFor(t);
  for (const target of ["/tile", "/tile", "/tiles/0/0/0.png?z=1", '/"%0A', "/metrics"]) {
    const input = await daemon.body("/metrics");
    const { status, stderr } = spawnSync("promtool", ["check", "metrics"], {
      input,
      encoding: "utf8",
    });
    assert.deepEqual([status, stderr], [0, ""]);
    await daemon.get(target);
  }
});
