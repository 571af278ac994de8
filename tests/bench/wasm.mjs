// Prints the npm package's size, and its speed beside that of the program's baseline instruction set.
import fs from "node:fs";
import { gzipSync } from "node:zlib";

import { startDaemon } from "../support/daemon.mjs";
import { importInstalled, installed } from "../wasm/installed.mjs";
import { BENCH_TILE, median, ON_SERVER_CORE, usageOf } from "./http.mjs";

const ROUNDS = 9;

/** The tiles of a round, and the terrain and query of each. The first round solves the rivers. */
const CASES = {
  "bench tile": [50, "", BENCH_TILE],
  "simplex on the sphere": [10, "", "type=simplex&surface=sphere&z=8&x=100&y=100"],
  "`earth` as `terrain-rgb` at zoom 12": [5, "world=earth", "layer=terrain-rgb&z=12&x=1075&y=1121"],
  "`terra` as `satellite` at zoom 11": [3, "world=terra", "layer=satellite&z=11&x=1904&y=1123"],
  "`haven` as a vector tile at zoom 6": [3, "world=haven", "layer=vector&z=6&x=38&y=13"],
  "a new seed's first tile of `tellus`": [1, "world=tellus", "layer=satellite&seed={round}"],
};

const gzipped = (names) => names.reduce((sum, name) => sum + gzipSync(fs.readFileSync(`${installed}/${name}`), { level: 9 }).length, 0);
const scripts = fs.readdirSync(installed).filter((name) => name.endsWith(".js"));
console.log(`Gzipped, the module has ${gzipped(["noisetile.wasm"])} bytes, and the scripts ${gzipped(scripts)}.\n`);

/** Milliseconds of CPU time for each of `count` runs. */
async function cost(count, clock, work) {
  const before = clock();
  for (let i = 0; i < count; i++) {
    await work();
  }
  return (clock() - before) / count / 1000;
}

const ownClock = () => process.cpuUsage().user + process.cpuUsage().system;
const { open } = await importInstalled("index.js");
const daemon = await startDaemon(["--cache-mb", "0", "--isa", "baseline", "--threads", "1"], { wrapper: ON_SERVER_CORE });
console.log("| tile | WebAssembly's time over the server's |\n|---|---:|");
for (const [name, [count, world, template]] of Object.entries(CASES)) {
  const terrain = await open(world);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const query = template.replace("{round}", round);
    const native = await cost(count, () => usageOf(daemon.process).cpu, () => daemon.body(`/tile?${world}&${query}`));
    const wasm = await cost(count, ownClock, () => terrain.encode(query));
    rounds.push([wasm, native, wasm / native]);
  }
  const [wasm, native, ratio] = median(rounds, (round) => round[2]).map((x) => Number(x.toPrecision(3)));
  console.log(`| ${name} | ${ratio}x (${wasm} / ${native} ms) |`);
}
await daemon.stop();
