// The server, measured over HTTP with wrk. The server and wrk are pinned to a processor each.
//
//   node http.mjs [--isa NAME] [--seconds N]               both reports
//   node http.mjs [--isa NAME] [--seconds N] --cpu QUERY   one number: µs of CPU a tile
//
// In QUERY, {n} stands for a number that differs in each request; {n%4096} wraps it.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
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

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Resolves to requests a second. */
async function wrk(seconds, connections, ...rest) {
  const flags = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout", "60s", ...rest];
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

/** User and system time of all the process's threads. */
export function cpuMicroseconds({ pid }) {
  const of = (task) => parseInt(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"));
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + of(task), 0) / 1000;
}

/** The server's CPU time for each uncached tile, in µs, with `connections` requests at a time. */
async function timeTiles(daemon, { query, connections = 4 }, seconds) {
  const target = `/tile?${query.includes("{n") ? query : `${query}&x={n}`}`;
  const [cpu, tiles] = [cpuMicroseconds(daemon.process), await daemon.metric("renders_total")];
  const first = await daemon.metric("cache_misses_total");
  await wrk(seconds, connections, "-s", DISTINCT_TILES, daemon.url, target, `${first}`);
  await metricIs(daemon, "renders_running", 0);
  const rendered = (await daemon.metric("renders_total")) - tiles;
  return (cpuMicroseconds(daemon.process) - cpu) / rendered;
}

/**
 * The median cost of each case, which has a server to itself. Cases take turns, so that a drift in
 * the machine's speed touches them all. A first round warms up, and bench tiles fill the cache.
 */
export async function cpuPerTile(cases, { seconds = 1 } = {}) {
  const daemons = await Promise.all(
    cases.map(({ isa = "auto" }) =>
      startDaemon(["--isa", isa, "--cache-mb", "32"], { wrapper: ON_SERVER_CORE }),
    ),
  );
  const costs = cases.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [i, each] of cases.entries()) {
      costs[i].push(await timeTiles(daemons[i], each, seconds));
    }
  }
  await Promise.all(daemons.map((daemon) => daemon.stop()));
  return costs.map((rounds) => median(rounds.slice(1)));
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
export async function cachedRates({ seconds = 1 } = {}) {
  const daemon = await startDaemon([], { wrapper: ON_SERVER_CORE });
  const target = `/tiles/0/0/0.png?${BENCH_TILE}`;
  const tile = await daemon.body(target);
  const nginx = await startNginx(staticSite(tile), ON_SERVER_CORE);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const ours = await wrk(seconds, 32, daemon.url + target);
    const theirs = await wrk(seconds, 32, `${nginx.url}/tile.png`);
    rounds.push({ ours, theirs, ratio: ours / theirs });
  }
  await Promise.all([daemon.stop(), nginx.stop()]);
  const [ours, theirs, ratio] = ["ours", "theirs", "ratio"].map((key) =>
    median(rounds.map((round) => round[key])),
  );
  return { bytes: tile.length, ours, theirs, ratio };
}

async function main() {
  const text = { type: "string" };
  const { values } = parseArgs({ options: { isa: text, seconds: text, cpu: text } });
  const costOf = async (query) =>
    (await cpuPerTile([{ query, isa: values.isa }], values))[0].toFixed(1);
  if (values.cpu !== undefined) {
    console.log(await costOf(values.cpu));
    return;
  }
  const { bytes, ours, theirs, ratio } = await cachedRates(values);
  console.log(
    `cached tile of ${bytes} bytes: ${ours.toFixed(0)} a second; ` +
      `nginx ${theirs.toFixed(0)}; ratio ${ratio.toFixed(2)}`,
  );
  for (const [name, query] of [
    ["bench tile", BENCH_TILE],
    ["one pixel, which is HTTP and scheduling alone", "size=1&octaves=1&format=raw"],
  ]) {
    console.log(`uncached ${name}: ${await costOf(query)} µs of server CPU`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await main();
}
