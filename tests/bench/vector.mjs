// Prints the size and cost of vector tiles on the land of `terra`.
import { startDaemon } from "../support/daemon.mjs";
import { median, ON_SERVER_CORE, usageOf } from "./http.mjs";

const SEEDS = [0, 1, 2];
const PLACES = 5; // for each seed
const ZOOMS = [3, 6, 9, 12, 15];
const SIDE = 64;

/** Places spread evenly through the land pixels of the whole map. */
async function placesOnLand(daemon, seed) {
  const raw = await daemon.body(`/tile?world=terra&seed=${seed}&size=${SIDE}&format=raw&depth=8`);
  const land = [...raw.keys()].filter((i) => raw[i] > 128);
  return Array.from({ length: PLACES }, (_, n) => {
    const i = land[Math.floor(((n + 0.5) * land.length) / PLACES)];
    return { seed, u: ((i % SIDE) + 0.5) / SIDE, v: (Math.floor(i / SIDE) + 0.5) / SIDE };
  });
}

const daemon = await startDaemon(["--cache-mb", "0"], { wrapper: ON_SERVER_CORE });
const places = [];
for (const seed of SEEDS) places.push(...(await placesOnLand(daemon, seed)));

/** The second request finds the river lattice built. */
async function measure(z, { seed, u, v }) {
  const [x, y] = [u, v].map((at) => Math.floor(at * 2 ** z));
  const target = `/tiles/${z}/${x}/${y}.mvt?world=terra&seed=${seed}`;
  await daemon.body(target);
  const before = usageOf(daemon.process).cpu;
  const { body } = await daemon.get(target, { headers: { "Accept-Encoding": "gzip" } });
  return { kB: body.length / 1000, ms: (usageOf(daemon.process).cpu - before) / 1000 };
}

function printRow(name, tiles) {
  const [sizes, times] = [tiles.map(({ kB }) => kB), tiles.map(({ ms }) => ms)];
  const figures = [median(sizes), Math.max(...sizes), median(times)].map((x) => x.toFixed(1));
  console.log(`| ${[name, ...figures].join(" | ")} |`);
}

console.log("| vector tiles on land | median kB as sent | largest kB | median ms of CPU |");
console.log("|---|---:|---:|---:|");
const all = [];
for (const zoom of ZOOMS) {
  const tiles = [];
  for (const place of places) tiles.push(await measure(zoom, place));
  printRow(`zoom ${zoom}`, tiles);
  all.push(...tiles);
}
printRow("all", all);
console.log();
await daemon.stop();
