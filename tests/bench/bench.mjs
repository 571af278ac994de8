// Prints the tables of docs/performance.md, for each instruction set that the machine has.
import os from "node:os";
import { BENCH_TILE, cachedRates, coresUnderLock, usagePerTile } from "./http.mjs";
import { riverCosts } from "./rivers.mjs";
import { beside, timeStages } from "./stages.mjs";

const SERVED = {
  tile: BENCH_TILE,
  alone: BENCH_TILE,
  deep: "z=22",
  earthTile: "world=earth&layer=terrain-rgb&z=12&y=2048&x={n%4096}",
  large: `${BENCH_TILE}&size=2048`,
};

/** By instruction set: the microseconds of each stage, and a round of each tile that is served. */
async function measure() {
  const times = timeStages();
  const cases = Object.keys(times).flatMap((isa) =>
    Object.entries(SERVED).map(([name, query]) => ({ isa, name, query, connections: name === "alone" ? 1 : 4 })),
  );
  const usages = await usagePerTile(cases, beside);
  cases.forEach(({ isa, name }, i) => (times[isa][name] = usages[i]));
  return times;
}

const ratio = (x) => `${x.toFixed(x < 3 ? 2 : 1)}x`;
const micros = (x) => `${x.toFixed(x < 10 ? 1 : 0)} µs`;
const faster = (ours, theirs) => `${ratio(theirs / ours)} (${micros(ours)})`;
const millis = (x) => (x < 1e6 ? (x / 1000).toPrecision(3) : (x / 1000).toFixed(0));
const quotient = (over, under) => `${ratio(over / under)} (${millis(over)} / ${millis(under)} ms)`;
const served = ({ baseline, cpu }, tiles = 1) => quotient(baseline, cpu / tiles);
const counts = (t, key) => [t.tile, t.alone].map((each) => each[key].toFixed(1)).join("; ");
const share = (part, { cpu }) => `${micros(part)}, ${((100 * part) / cpu).toFixed(0)}%`;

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
  "uncached, times as fast as the baseline": {
    "bench tile, under load": (t) => served(t.tile),
    "bench tile, one request at a time": (t) => served(t.alone),
    "default field at zoom 22": (t) => served(t.deep),
    "`earth` as `terrain-rgb` at zoom 12": (t) => served(t.earthTile),
    "2048 px tile, for each 256 px of it": (t) => served(t.large, 64),
  },
  "for each bench tile: under load; one at a time": {
    "times that a thread is put on the core": (t) => counts(t, "turns"),
    "page faults": (t) => counts(t, "faults"),
  },
  "stages of the bench tile": {
    noise: ({ tile }) => share(tile.perlin, tile),
    "rounding to pixels": ({ tile }) => share(tile.rounding, tile),
    PNG: ({ tile }) => share(tile.png, tile),
    "the rest: HTTP, cache, threads, kernel": ({ tile }) => share(tile.cpu - tile.perlin - tile.rounding - tile.png, tile),
  },
  "distance from the limit": {
    "the inner loop's arithmetic at the vector unit's peak": (t) => micros(t.peak),
    "noise, over that": (t) => ratio(t.perlin / t.peak),
    "a plain copy of the pixels": (t) => micros(t.copy),
    "rounding to pixels, over that": (t) => ratio(t.rounding / t.copy),
    "PNG, over that": (t) => ratio(t.png / t.copy),
  },
};

const times = await measure();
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
const { stb_places, library, one_place } = times[isas[0]];
const perPlace = (tile) => `${((1000 * tile) / 256 ** 2).toFixed(1)} ns`;
console.log(
  `A scattered place costs ${perPlace(library)} in the library, in batches of 4,096, and ` +
    `${perPlace(stb_places)} in stb_perlin: ${ratio(stb_places / library)}. ` +
    `A call for one place costs ${micros(one_place)}.\n`,
);
const worlds = ["terra", "tellus"];
const rivers = [];
for (const world of worlds) rivers.push(await riverCosts(world, (measurement) => beside(isas[0], measurement)));
for (const [title, part, cell] of [
  [`as \`terrain-rgb\` with ${isas[0]}, times as fast as the baseline`, "views", served],
  ["a new seed's first tile, over the baseline's time", "firsts", ({ cpu, baseline }) => quotient(cpu, baseline)],
]) {
  printRow([title, ...worlds.map((world) => `\`${world}\``)]);
  console.log("|---|---:|---:|");
  for (const name of Object.keys(rivers[0][part])) printRow([name, ...rivers.map((costs) => cell(costs[part][name]))]);
  console.log();
}
const cached = await cachedRates();
console.log(
  `Cached tiles a second: ${cached.ours.toFixed(0)}, which is ${ratio(cached.ratio)} ` +
    `nginx's ${cached.theirs.toFixed(0)}.\n`,
);
const cores = [await coresUnderLock(process.env.LOCK_TIME, false), await coresUnderLock(process.env.LOCK_TIME, true)];
console.log(`The busiest lock leaves room for ${cores[0].toFixed(0)} cores of bench tiles, and ${cores[1].toFixed(0)} of cache hits.\n`);
