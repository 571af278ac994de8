// What tiles of `terra` cost a server that has not seen their part of the lattice.
import { startDaemon } from "../support/daemon.mjs";
import { cpuMicroseconds, median, ON_SERVER_CORE } from "./http.mjs";

const SEEDS = [0, 1, 2, 3, 4];
const VIEW = 6;

/** The [u, v] of two places on land of middling height, between 60°S and 60°N. */
async function findLand(daemon, seed) {
  const raw = await daemon.body(`/tile?world=terra&seed=${seed}&format=raw&depth=32`);
  const heights = new Float32Array(Uint8Array.from(raw).buffer);
  const land = [...heights.keys()].filter((i) => heights[i] > 0.51 && Math.abs((i >> 8) - 128) < 53);
  land.sort((a, b) => heights[a] - heights[b]);
  return [0.45, 0.55].map((share) => land[Math.floor(share * land.length)]).map((i) => [((i & 255) + 0.5) / 256, ((i >> 8) + 0.5) / 256]);
}

/** The mean CPU time of a square of tiles. */
async function timeView(daemon, query, [u, v], zoom, side) {
  const before = cpuMicroseconds(daemon.process);
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [Math.floor(u * 2 ** zoom) + (i % side), Math.floor(v * 2 ** zoom + Math.floor(i / side))];
    await daemon.body(`/tiles/${zoom}/${x}/${y}.png?world=terra&${query}`);
  }
  return (cpuMicroseconds(daemon.process) - before) / side ** 2;
}

async function onNewServer(measure) {
  const daemon = await startDaemon(["--cache-mb", "0"], { wrapper: ON_SERVER_CORE });
  const result = await measure(daemon);
  await daemon.stop();
  return result;
}

/** Two views far apart; and a quarter of the second again, which finds its sheets built. */
const timeViews = (query, [first, second]) =>
  onNewServer(async (daemon) => {
    const views = [await timeView(daemon, query, first, 11, VIEW), await timeView(daemon, query, second, 11, VIEW)];
    await timeView(daemon, query, second, 11, VIEW / 2);
    return [...views, await timeView(daemon, query, second, 11, VIEW / 2)];
  });

async function timeSeed(seed, places) {
  const query = (layer) => `seed=${seed}&layer=${layer}`;
  const [heights, colours] = [await timeViews(query("terrain-rgb"), places), await timeViews(query("satellite"), places)];
  const costs = {
    [`a land tile at zoom 11, in a ${VIEW} x ${VIEW} view that is new to the server`]: heights[1],
    "the same in a new server's first view": heights[0],
    "the same with its sheets built": heights[2],
  };
  for (const zoom of [0, 11, 18]) {
    costs[`a new seed's first tile, at zoom ${zoom}`] =
      await onNewServer((daemon) => timeView(daemon, query("terrain-rgb"), places[0], zoom, 1));
  }
  return { costs, satellite: { "in a new view": colours[1] / heights[1], "with its sheets built": colours[2] / heights[2] } };
}

/** Medians over the seeds: µs for `terrain-rgb` in each case, and how many times that `satellite` costs. */
export async function riverCosts() {
  const places = await onNewServer((daemon) => Promise.all(SEEDS.map((seed) => findLand(daemon, seed))));
  const runs = [];
  for (const [i, seed] of SEEDS.entries()) runs.push(await timeSeed(seed, places[i]));
  const medians = (part) =>
    Object.entries(runs[0][part]).map(([name]) => [name, median(runs.map((run) => run[part][name]))]);
  return { costs: medians("costs"), satellite: medians("satellite") };
}
