// What tiles of a planet cost a server that has not seen their part of the lattice.
import { startDaemon } from "../support/daemon.mjs";
import { median, ON_SERVER_CORE, usageOf } from "./http.mjs";

const SEEDS = [0, 1, 2, 3, 4];
const VIEW = 6;

/** The [u, v] of two places on land of middling height, between 60°S and 60°N. */
async function findLand(daemon, planet) {
  const raw = await daemon.body(`/tile?${planet}&layer=elevation&format=raw&depth=32`);
  const heights = new Float32Array(Uint8Array.from(raw).buffer);
  const land = [...heights.keys()].filter((i) => heights[i] > 180 && Math.abs((i >> 8) - 128) < 53);
  land.sort((a, b) => heights[a] - heights[b]);
  return [0.45, 0.55].map((share) => land[Math.floor(share * land.length)]).map((i) => [((i & 255) + 0.5) / 256, ((i >> 8) + 0.5) / 256]);
}

/** The mean CPU time of a square of tiles. */
async function timeView(daemon, query, [u, v], zoom, side) {
  const before = usageOf(daemon.process).cpu;
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [Math.floor(u * 2 ** zoom) + (i % side), Math.floor(v * 2 ** zoom + Math.floor(i / side))];
    await daemon.body(`/tiles/${zoom}/${x}/${y}.png?${query}`);
  }
  return { cpu: (usageOf(daemon.process).cpu - before) / side ** 2 };
}

/** Its store is small enough for one view to fill it, as those of servers at work are full. */
async function onNewServer(measure) {
  const daemon = await startDaemon(["--cache-mb", "0", "--drainage-mb", "192"], { wrapper: ON_SERVER_CORE });
  const result = await measure(daemon);
  await daemon.stop();
  return result;
}

/** Two views far apart; and a quarter of the second again, which finds its sheets built. */
const timeViews = (query, [first, second], timed) =>
  onNewServer(async (daemon) => {
    const view = (place, side) => timed(() => timeView(daemon, query, place, 11, side));
    const views = [await view(first, VIEW), await view(second, VIEW)];
    await timeView(daemon, query, second, 11, VIEW / 2);
    return [...views, await view(second, VIEW / 2)];
  });

async function timePlanet(planet, places, timed) {
  const query = (layer) => `${planet}&layer=${layer}`;
  const heights = await timeViews(query("terrain-rgb"), places, timed);
  const colours = await timeViews(query("satellite"), places, timed);
  const views = {
    [`land at zoom 11, in a ${VIEW} x ${VIEW} view that is new to the server`]: heights[1],
    "a quarter of that view again, with its sheets built": heights[2],
    "a new server's first view": heights[0],
    "as `satellite`, in a new view": colours[1],
    "as `satellite`, with its sheets built": colours[2],
  };
  const firsts = {};
  for (const zoom of [0, 11, 18]) {
    firsts[`at zoom ${zoom}`] =
      await onNewServer((daemon) => timed(() => timeView(daemon, query("terrain-rgb"), places[0], zoom, 1)));
  }
  return { views, firsts };
}

/** For each case, the seed with the median `speedup`, which `timed` adds to a measurement. */
export async function riverCosts(world, timed) {
  const planets = SEEDS.map((seed) => `world=${world}&seed=${seed}`);
  const places = await onNewServer((daemon) => Promise.all(planets.map((planet) => findLand(daemon, planet))));
  const runs = [];
  for (const [i, planet] of planets.entries()) runs.push(await timePlanet(planet, places[i], timed));
  const medians = (part) =>
    Object.fromEntries(Object.keys(runs[0][part]).map((name) => [name, median(runs.map((run) => run[part][name]), (each) => each.speedup)]));
  return { views: medians("views"), firsts: medians("firsts") };
}
