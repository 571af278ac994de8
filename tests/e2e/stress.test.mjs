// Everything at once. `make test-threads` runs this under ThreadSanitizer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import { startLoad } from "../support/load.mjs";
import { ENDLESS, ONE_THREAD } from "../support/wire.mjs";

const TRAFFIC = [
  () => "/tile?size=32",
  (n) => `/tile?size=128&format=raw&depth=32&octaves=2&x=${n}`,
  (n) => `/tiles/9/${(n >> 5) % 512}/200.png?size=32&layer=relief&world=earth`,
  (n) => `/meta?size=32&x=${n}`,
  (n) => `/tile.json?world=terra&knobs=sea_level:${n % 3 ? 1 : (n % 97) + 2}`, // more than the catalog keeps
  (n) => `/point?at=0.5,${n}`,
  (n) => `/tile?size=520&octaves=1&depth=8&x=${n >> 5}`,
  (n) => ({ target: `/tile?size=64&x=${n}`, signal: AbortSignal.timeout(n % 5) }),
];

function traffic(n) {
  if (n % 150 === 0) {
    // Each is another tile. One that newcomers kept joining would never be dropped.
    return { target: `/tile?${ENDLESS}&seed=${n}`, signal: AbortSignal.timeout(100) };
  }
  return TRAFFIC[n % TRAFFIC.length](n);
}

test("hits, misses, evictions, aborts, reloads and a shutdown", async (t) => {
  // With this many render threads, three share the network.
  const flags = [...ONE_THREAD, "--threads", "9", "--cache-mb", "1", "--queue", "8"];
  const daemon = await daemonFor(t, flags);
  const load = startLoad(daemon.url, 16, traffic);
  t.after(load.stop);
  for (let reloads = 1; reloads <= 5; reloads++) {
    await until(() => load.outcomes[200] >= 200 * reloads);
    daemon.process.kill("SIGHUP");
  }
  for (const counter of ["cache_hits", "cache_evictions", "renders_joined", "renders_dropped"]) {
    await until(() => daemon.metric(`${counter}_total`), counter);
  }
  const unexpected = Object.keys(load.outcomes).filter(
    (name) => !/^(200|503|abandoned)$/.test(name),
  );
  await Promise.all([daemon.stop(), daemon.logged(/stopping/).then(load.stop)]);
  assert.deepEqual(unexpected, []);
  assert.doesNotMatch(daemon.log, /Sanitizer/);
});
