// What tiles of `terra` cost a server that has not seen their part of the lattice.
import { startDaemon } from "../support/daemon.mjs";
import { cpuMicroseconds, median, ON_SERVER_CORE } from "./http.mjs";

const SEEDS = [0, 1, 2, 3, 4];
const VIEW = 6;

/** The [u, v] of land of middling height, between 60°S and 60°N. */
async function findLand(daemon, seed) {
  const raw = await daemon.body(`/tile?world=terra&seed=${seed}&format=raw&depth=32`);
  const heights = new Float32Array(Uint8Array.from(raw).buffer);
  const land = [...heights.keys()].filter((i) => heights[i] > 0.51 && Math.abs((i >> 8) - 128) < 53);
  const middle = land.sort((a, b) => heights[a] - heights[b])[land.length >> 1];
  return [((middle & 255) + 0.5) / 256, ((middle >> 8) + 0.5) / 256];
}

/** The mean CPU time of a square of tiles, on a new server. */
async function timeView(seed, [u, v], zoom, side) {
  const daemon = await startDaemon([], { wrapper: ON_SERVER_CORE });
  const before = cpuMicroseconds(daemon.process);
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [Math.floor(u * 2 ** zoom) + (i % side), Math.floor(v * 2 ** zoom + Math.floor(i / side))];
    await daemon.body(`/tiles/${zoom}/${x}/${y}.png?world=terra&seed=${seed}&layer=terrain-rgb`);
  }
  const spent = cpuMicroseconds(daemon.process) - before;
  await daemon.stop();
  return spent / side ** 2;
}

/** µs for each case: the median over the seeds. */
export async function riverCosts() {
  const scout = await startDaemon([]);
  const places = await Promise.all(SEEDS.map((seed) => findLand(scout, seed)));
  await scout.stop();
  const cases = [
    [`a land tile at zoom 11, in a new ${VIEW} x ${VIEW} view`, 11, VIEW],
    ...[0, 11, 18].map((zoom) => [`a new seed's first tile, at zoom ${zoom}`, zoom, 1]),
  ];
  const costs = {};
  for (const [name, zoom, side] of cases) {
    const times = [];
    for (const seed of SEEDS) times.push(await timeView(seed, places[seed], zoom, side));
    costs[name] = median(times);
  }
  return costs;
}
