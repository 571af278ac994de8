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
  "octaves=4",
  "layer=normal&octaves=4",
  "size=64",
  "size=512&layer=terrarium&octaves=4",
  "layer=hillshade&type=simplex&octaves=4",
  "format=raw&depth=32&octaves=2",
  "world=earth&layer=relief&size=128",
];
const tile = (n) =>
  `/tile?z=10&x=${n % 1024}&y=${(n >> 10) % 1024}&seed=${n >> 20}&` +
  (n % 101 === 0 ? "size=2048&octaves=4" : KINDS[n % KINDS.length]);

const daemon = await startDaemon(process.argv.slice(2));
const memory = (field) =>
  fs.readFileSync(`/proc/${daemon.process.pid}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] /
  1024;
const budget = await daemon.metric("cache_limit_bytes");
const bound = (budget + (await daemon.metric("reply_limit_bytes"))) / MIB;
console.log(`${daemon.log}idle: ${memory("VmRSS").toFixed(0)} MiB resident`);

const load = startLoad(daemon.url, CONNECTIONS, tile);
const resident = [];
for (let round = 1; round <= ROUNDS; round++) {
  await until(() => load.bytes >= round * budget);
  resident.push(memory("VmRSS"));
  console.log(`${round} x the cache: ${resident.at(-1).toFixed(0)} MiB resident`);
}
const connections = await daemon.metric("connections");
await load.stop();
const peak = memory("VmHWM");
console.log(`peak: ${peak.toFixed(0)} MiB; connections: ${connections}; replies:`, load.outcomes);

assert.equal(await daemon.stop(), 0);
assert.ok(connections >= CONNECTIONS);
assert.equal(load.outcomes[200] + (load.outcomes[503] ?? 0), load.completed, "only 200 and 503");
assert.ok(peak < bound, `memory stays under cache_mb + reply_mb, ${bound} MiB`);
const [early, late] = [resident.slice(0, ROUNDS / 2), resident.slice(ROUNDS / 2)];
assert.ok(Math.max(...late) < 1.1 * Math.max(...early), "memory levels off");
