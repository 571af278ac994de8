import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import { metricIs } from "../support/wire.mjs";

const TARGETS = [
  "/tile?size=40",
  "/tile?size=90&layer=normal&type=simplex&warp=1",
  "/tile?size=64&type=value&smoothing=step&octaves=1",
  "/tiles/3/2/1.png?size=16&world=earth&layer=relief",
  "/tile?size=520&octaves=1&format=raw&depth=8",
  "/tile?size=40&format=glb&width=1000&elevation=-50,50",
  "/meta?size=8&bump=1&key=1",
  "/point?at=0.1,0.2",
  "/points?world=earth&path=0,0;9,9&samples=3&channels=plates",
  "/tile.json",
  "/style.json?world=earth",
  "/atlas.json?world=earth",
  "/tiles/0/0/0.mvt?octaves=1&frequency=1",
  "/gdal.xml",
  "/cesium/layer.json?surface=sphere",
  "/cesium/1/2/0.terrain?surface=sphere",
  "/worlds",
  "/openapi.json",
  "/tile?z=99",
];

test("a failed allocation fails one request: never the process, and never silently", async (t) => {
  const flags = ["--cache-mb", "0", "--public-url", "http://maps.example"];
  const healthy = await daemonFor(t, flags);
  const expected = await Promise.all(TARGETS.map((target) => healthy.get(target)));
  const seen = new Set();

  // Each new process has new workers, whose memory has yet to grow.
  for (let life = 0; life < 5; life++) {
    const daemon = await daemonFor(t, flags, { env: { LD_PRELOAD: process.env.FAILING_MALLOC } });
    daemon.process.kill("SIGUSR1");
    for (let n = life; n < 400; n++) {
      const at = n % TARGETS.length;
      const reply = await daemon.get(TARGETS[at]).catch((error) => ({ status: error.code }));
      seen.add(reply.status);
      if (![503, "ECONNRESET", "EPIPE"].includes(reply.status)) {
        assert.equal(reply.status, expected[at].status, `${TARGETS[at]}: ${reply.body}`);
        assert.ok(reply.body.equals(expected[at].body), `${TARGETS[at]} is not what it should be`);
      }
      if (n % 50 === 0) {
        daemon.process.kill("SIGHUP");
      }
    }
    daemon.process.kill("SIGUSR2");
    await daemon.get("/health").catch(() => {}); // by its end, the signal has been handled
    for (const [at, target] of TARGETS.entries()) {
      assert.deepEqual((await daemon.get(target)).body, expected[at].body, target);
    }
    await metricIs(daemon, "reply_bytes", 0);
  }
  assert.ok(seen.has(200) && seen.has(503), [...seen].join());
});

test("a sheet that fails to be built fails only its builder, and is built again", async (t) => {
  const flags = ["--cache-mb", "0", "--drainage-mb", "0", "--threads", "2"];
  const targets = [1, 2].flatMap((seed) =>
    ["/tile", "/meta"].map((route) => `${route}?world=${seed === 1 ? "terra" : "tellus"}&size=16&seed=${seed}`),
  );
  const askAll = (daemon) =>
    Promise.all(targets.map((url) => daemon.get(url).catch((error) => ({ status: error.code }))));
  const expected = (await askAll(await daemonFor(t, flags))).map((reply) => reply.body);

  const daemon = await daemonFor(t, flags, { env: { LD_PRELOAD: process.env.FAILING_MALLOC } });
  daemon.process.kill("SIGUSR1");
  const failures = () => daemon.metric("renders_failed_total").catch(() => 0);
  await until(async () => {
    for (const [at, reply] of (await askAll(daemon)).entries()) {
      if (![503, "ECONNRESET", "EPIPE"].includes(reply.status)) {
        assert.deepEqual(reply.body, expected[at], targets[at]);
      }
    }
    return (await failures()) >= 8;
  }, "renders to fail");
  daemon.process.kill("SIGUSR2");
  await daemon.get("/health").catch(() => {});
  const bodies = (await askAll(daemon)).map((reply) => reply.body);
  assert.deepEqual(bodies, expected);
  await metricIs(daemon, "reply_bytes", 0);
});
