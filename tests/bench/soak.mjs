// Holds 1,000 connections while ten times the cache budget goes by in distinct tiles.
// It fails on any reply but 200 and 503, or if memory keeps growing. Arguments go to the server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { startDaemon, until } from "../support/daemon.mjs";
import { startLoad } from "../support/load.mjs";

const CONNECTIONS = 1000;
const ROUNDS = 10;
const MIB = 2 ** 20;
const KINDS = [
  "layer=height",
  "layer=normal",
  "size=64",
  "size=512&layer=terrarium",
  "layer=hillshade&type=simplex",
  "format=raw&depth=32",
  "world=earth&layer=relief&size=64",
];
const tile = (n) => `/tile?seed=${n}&${n % 101 === 0 ? "size=2048" : KINDS[n % KINDS.length]}`;

// One process reads all the connections, which on a busy machine makes it a very slow reader.
const daemon = await startDaemon(["--timeout", "300", ...process.argv.slice(2)]);
const memory = (field) =>
  fs.readFileSync(`/proc/${daemon.process.pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] /
  1024;
const budget = await daemon.metric("cache_limit_bytes");
// The bound in docs/deployment.md. The largest tiles here have 0.75 MiB and 8 MiB of pixels,
// and only the ordinary lane draws a world.
const workers = (await daemon.metric("threads")) * (3.75 * (0.75 + 8) + 2 * 2 + 11);
const replies = await daemon.metric("reply_limit_bytes");
const bound = (budget + replies + CONNECTIONS * 48 * 1024) / MIB + workers;
console.log(`${daemon.log}idle: ${memory("VmRSS").toFixed(0)} MiB resident`);

const load = startLoad(daemon.url, CONNECTIONS, tile, { backOffMs: 1000 });
const resident = [];
for (let round = 1; round <= ROUNDS; round++) {
  await until(() => load.bytes >= round * budget);
  resident.push(memory("VmRSS"));
  console.log(`${round} x the cache: ${resident.at(-1).toFixed(0)} MiB resident`);
}
const connections = await daemon.metric("connections");
await load.stop();
const peak = memory("VmHWM");
console.log(
  `peak: ${peak.toFixed(0)} of ${bound.toFixed(0)} MiB; connections: ${connections}; replies:`,
  load.outcomes,
);

assert.equal(await daemon.stop(), 0);
assert.ok(connections >= CONNECTIONS);
assert.equal(load.outcomes[200] + (load.outcomes[503] ?? 0), load.completed, "only 200 and 503");
assert.ok(peak < bound, "memory stays within its bound");
const [early, late] = [resident.slice(0, ROUNDS / 2), resident.slice(ROUNDS / 2)];
assert.ok(Math.max(...late) < 1.1 * Math.max(...early), "memory levels off");
