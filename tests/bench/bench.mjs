// Prints the tables of docs/performance.md, for each instruction set that the machine has.
// Usage: node bench.mjs STAGES_PROGRAM
import { execFileSync } from "node:child_process";
import os from "node:os";
import { BENCH_TILE, cachedRates, cpuPerTile } from "./http.mjs";
import { riverCosts } from "./rivers.mjs";

const SERVED = {
  tile: BENCH_TILE,
  alone: BENCH_TILE,
  deep: "z=22",
  earthTile: "world=earth&layer=terrain-rgb&z=12&y=2048&x={n%4096}",
  large: `${BENCH_TILE}&size=2048`,
};

/** Microseconds, by instruction set and then by stage. */
async function measure(program) {
  const times = {};
  for (const line of execFileSync(program, { encoding: "utf8" }).trim().split("\n")) {
    const [isa, stage, microseconds] = line.split(" ");
    (times[isa] ??= {})[stage] = Number(microseconds);
  }
  const cases = Object.keys(times).flatMap((isa) =>
    Object.entries(SERVED).map(([name, query]) => ({ isa, name, query, connections: name === "alone" ? 1 : 4 })),
  );
  const costs = await cpuPerTile(cases);
  cases.forEach(({ isa, name }, i) => (times[isa][name] = costs[i]));
  return times;
}

const ratio = (x) => `${x.toFixed(x < 3 ? 2 : 1)}x`;
const micros = (x) => `${x.toFixed(x < 10 ? 1 : 0)} µs`;
const faster = (ours, theirs) => `${ratio(theirs / ours)} (${micros(ours)})`;
const dearer = (ours, unit, count = 1) => `${ratio(ours / unit / count)} (${micros(ours)})`;
const share = (part, t) => `${micros(part)}, ${((100 * part) / t.tile).toFixed(0)}%`;

const TABLES = {
  peers: {
    stb_perlin: (t) => micros(t.stb_perlin),
    "libpng's defaults": (t) => micros(t.libpng),
  },
  "noise, times as fast as stb_perlin": {
    value: (t) => faster(t.value, t.stb_perlin),
    Perlin: (t) => faster(t.perlin, t.stb_perlin),
    "Perlin with its gradient": (t) => faster(t.gradient, t.stb_perlin),
    simplex: (t) => faster(t.simplex, t.stb_perlin),
    cellular: (t) => faster(t.cellular, t.stb_perlin),
    "Perlin, warped": (t) => faster(t.warp, t.stb_perlin),
    "Perlin on the sphere": (t) => faster(t.sphere, t.stb_perlin),
    "`earth` at zoom 12": (t) => faster(t.earth, t.stb_perlin),
    "Perlin at scattered places": (t) => faster(t.places, t.stb_places),
  },
  "uncached, server CPU with HTTP": {
    "bench tile, times as fast as the baseline": (t) => faster(t.tile, t.stb_perlin + t.libpng),
    "the same, one request at a time": (t) => faster(t.alone, t.stb_perlin + t.libpng),
    "default field at zoom 22, in bench tiles": (t) => dearer(t.deep, t.tile),
    "`earth` as `terrain-rgb` at zoom 12, in bench tiles": (t) => dearer(t.earthTile, t.tile),
    "2048 px tile, per pixel, in bench tiles": (t) => dearer(t.large, t.tile, 64),
  },
  "stages of the bench tile": {
    noise: (t) => share(t.perlin, t),
    "rounding to pixels": (t) => share(t.rounding, t),
    PNG: (t) => share(t.png, t),
    "the rest: HTTP, cache, threads, kernel": (t) => share(t.tile - t.perlin - t.rounding - t.png, t),
  },
  "distance from the limit": {
    "the inner loop's arithmetic at the vector unit's peak": (t) => micros(t.peak),
    "noise, over that": (t) => ratio(t.perlin / t.peak),
    "a plain copy of the pixels": (t) => micros(t.copy),
    "rounding to pixels, over that": (t) => ratio(t.rounding / t.copy),
    "PNG, over that": (t) => ratio(t.png / t.copy),
  },
};

const times = await measure(process.argv[2]);
const isas = Object.keys(times).reverse();
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores\n`);
for (const [title, rows] of Object.entries(TABLES)) {
  printRow([title, ...isas]);
  console.log(`|---|${"---:|".repeat(isas.length)}`);
  for (const [name, cell] of Object.entries(rows)) {
    printRow([name, ...isas.map((isa) => cell(times[isa]))]);
  }
  console.log();
}
const { stb_perlin, libpng, stb_places, library, one_place } = times[isas[0]];
const perPlace = (tile) => `${((1000 * tile) / 256 ** 2).toFixed(1)} ns`;
console.log(
  `A scattered place costs ${perPlace(library)} in the library, in batches of 4,096, and ` +
    `${perPlace(stb_places)} in stb_perlin: ${ratio(stb_places / library)}. ` +
    `A call for one place costs ${micros(one_place)}.\n`,
);
printRow(["`terra` as `terrain-rgb`, server CPU in baselines", isas[0]]);
console.log("|---|---:|");
const rivers = await riverCosts();
for (const [name, cost] of rivers.costs) {
  printRow([name, `${ratio(cost / (stb_perlin + libpng))} (${(cost / 1000).toFixed(0)} ms)`]);
}
for (const [name, times] of rivers.satellite) printRow([`\`satellite\` over \`terrain-rgb\`, ${name}`, ratio(times)]);
console.log();
const cached = await cachedRates();
console.log(
  `Cached tiles a second: ${cached.ours.toFixed(0)}, which is ${ratio(cached.ratio)} ` +
    `nginx's ${cached.theirs.toFixed(0)}.\n`,
);
