// The server, measured over HTTP with wrk. The server and wrk are pinned to a processor each.
// In a query, {n} stands for a number that differs in each request; {n%4096} wraps it.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startDaemon } from "../support/daemon.mjs";
import { startNginx } from "../support/nginx.mjs";
import { metricIs } from "../support/wire.mjs";

export const BENCH_TILE = "frequency=2&octaves=6";
const ROUNDS = 5;
const DISTINCT_TILES = fileURLToPath(new URL("distinct.lua", import.meta.url));

function allowedProcessors() {
  const [, list] = fs.readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\S+)/);
  return list.match(/\d+/g);
}
export const ON_SERVER_CORE = ["taskset", "-c", allowedProcessors()[0]];
const ON_CLIENT_CORE = ["taskset", "-c", allowedProcessors().at(-1)];

/** The middle item, by `key`. */
export const median = (items, key = (item) => item) => [...items].sort((a, b) => key(a) - key(b))[items.length >> 1];

/** Resolves to requests a second. */
async function wrk(connections, ...rest) {
  const flags = ["-t1", `-c${connections}`, "-d1s", "--timeout", "60s", ...rest];
  const { stdout } = await promisify(execFile)(ON_CLIENT_CORE[0], [
    ...ON_CLIENT_CORE.slice(1),
    "wrk",
    ...flags,
  ]);
  if (/Non-2xx|Socket errors/.test(stdout)) {
    throw new Error(`some requests failed:\n${stdout}`);
  }
  return Number(stdout.match(/Requests\/sec:\s*([\d.]+)/)[1]);
}

/** What all the process's threads have used: µs of user and system time, turns on a core, and page faults. */
export function usageOf({ pid }) {
  const read = (file) => fs.readFileSync(`/proc/${pid}/${file}`, "utf8").split(" ");
  const tasks = fs.readdirSync(`/proc/${pid}/task`).map((task) => read(`task/${task}/schedstat`));
  const total = (field) => tasks.reduce((sum, task) => sum + Number(task[field]), 0);
  return { cpu: total(0) / 1000, turns: total(2), faults: Number(read("stat")[9]) };
}

/** The server's usage for each uncached tile, with `connections` requests at a time. */
async function timeTiles(daemon, { query, connections = 4 }) {
  const target = `/tile?${query.includes("{n") ? query : `${query}&x={n}`}`;
  const [before, tiles] = [usageOf(daemon.process), await daemon.metric("renders_total")];
  const first = await daemon.metric("cache_misses_total");
  await wrk(connections, "-s", DISTINCT_TILES, daemon.url, target, `${first}`);
  await metricIs(daemon, "renders_running", 0);
  const rendered = (await daemon.metric("renders_total")) - tiles;
  const after = Object.entries(usageOf(daemon.process));
  return Object.fromEntries(after.map(([key, total]) => [key, (total - before[key]) / rendered]));
}

/**
 * Each case has a server to itself, and they take turns. Resolves to each one's round with the median
 * `speedup`. `beside` is from stages.mjs. A first round warms up, and bench tiles fill the cache.
 */
export async function usagePerTile(cases, beside) {
  const daemons = await Promise.all(
    cases.map(({ isa }) => startDaemon(["--isa", isa, "--cache-mb", "32"], { wrapper: ON_SERVER_CORE })),
  );
  const usages = cases.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, each] of cases.entries()) {
      usages[i].push(await beside(each.isa, () => timeTiles(daemons[i], each)));
    }
  }
  await Promise.all(daemons.map((daemon) => daemon.stop()));
  return usages.map((rounds) => median(rounds.slice(1), (round) => round.speedup));
}

function staticSite(tile) {
  return (folder, port) => {
    fs.writeFileSync(`${folder}/tile.png`, tile, { mode: 0o644 });
    return `worker_processes 1; pid ${folder}/pid; error_log stderr; events {}
http { access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000;
  types { image/png png; } server { listen 127.0.0.1:${port}; root ${folder}; log_not_found off; } }`;
  };
}

/** Cached bench tiles a second, and nginx's rate for the same bytes, in alternating runs. */
export async function cachedRates() {
  const daemon = await startDaemon([], { wrapper: ON_SERVER_CORE });
  const target = `/tiles/0/0/0.png?${BENCH_TILE}`;
  const tile = await daemon.body(target);
  const nginx = await startNginx(staticSite(tile), ON_SERVER_CORE);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const ours = await wrk(32, daemon.url + target);
    const theirs = await wrk(32, `${nginx.url}/tile.png`);
    rounds.push({ ours, theirs, ratio: ours / theirs });
  }
  await Promise.all([daemon.stop(), nginx.stop()]);
  return median(rounds, (round) => round.ratio);
}

/** The server's processor time over that of its busiest lock, which bounds the cores that it can use. `preload` is lock_time.so. */
export async function coresUnderLock(preload, isCached) {
  const daemon = await startDaemon(["--cache-mb", "32"], { env: { LD_PRELOAD: preload } });
  for (let round = 0; round < ROUNDS; round++) {
    await (isCached ? wrk(32, `${daemon.url}/tiles/0/0/0.png?${BENCH_TILE}`) : timeTiles(daemon, { query: BENCH_TILE }));
  }
  await daemon.stop();
  const [, held, all] = daemon.log.match(/held for (\d+) of (\d+) ns/);
  return all / held;
}
