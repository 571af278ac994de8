import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import { startLoad } from "../support/load.mjs";
import { ask, connect, large, metricIs, occupy, ONE_THREAD } from "../support/wire.mjs";

// No connection times out, so a server that waited for one would never exit.
const PATIENT = [...ONE_THREAD, "--timeout", "86400", "--drain-timeout", "86400"];
const HASTY = [...ONE_THREAD, "--timeout", "86400", "--drain-timeout", "0.2"];

for (const signal of ["SIGTERM", "SIGINT"]) {
  test(`${signal} finishes accepted work, and waits for no idle client`, async (t) => {
    const daemon = await daemonFor(t, PATIENT);
    await Promise.all([connect(daemon), ask(daemon, "/health")]);
    (await connect(daemon)).write("GET /health HTTP/1.1\r\n");
    const blocker = await occupy(daemon);
    const queued = daemon.get(large(1), { headers: { Connection: "keep-alive" } });
    await metricIs(daemon, "queue_length", 1);

    const exited = daemon.stop(signal);
    await daemon.logged(/stopping/);
    await assert.rejects(daemon.get("/health"), { code: "ECONNREFUSED" });
    blocker.destroy();
    const { status, headers, body } = await queued;
    assert.deepEqual([status, headers.connection], [200, "close"]);
    assert.equal(body.toString("latin1", body.length - 8, body.length - 4), "IEND");
    assert.equal(await exited, 0);
  });
}

test("requests that arrived before the signal are answered, though not yet accepted", async (t) => {
  const daemon = await daemonFor(t, PATIENT);
  daemon.process.kill("SIGSTOP");
  const sockets = [];
  while (sockets.length < 100) {
    sockets.push(await ask(daemon, `/tile?size=1&x=${sockets.length}`));
  }
  const exited = daemon.stop();
  daemon.process.kill("SIGCONT");
  assert.equal(await exited, 0);
  await until(() => sockets.every((socket) => socket.closed));
  assert.equal(sockets.filter((socket) => socket.text.startsWith("HTTP/1.1 200 ")).length, 100);
});

test("a second signal does not wait for suspended connections", async (t) => {
  const daemon = await daemonFor(t, PATIENT);
  await occupy(daemon);
  await ask(daemon, large(1));
  await metricIs(daemon, "queue_length", 1);
  daemon.stop();
  await daemon.logged(/stopping/);
  assert.equal(await daemon.stop(), 0);
});

test("renders that outlast drain_timeout, running or queued, get a 503", async (t) => {
  const daemon = await daemonFor(t, HASTY);
  const running = await occupy(daemon);
  const queued = daemon.get(large(1));
  await metricIs(daemon, "queue_length", 1);
  assert.equal(await daemon.stop(), 0);
  const { status, headers, json } = await queued;
  assert.deepEqual([status, headers["retry-after"]], [503, "1"]);
  assert.match(json().detail, /shutting down/);
  await until(() => running.closed);
  assert.match(running.text, /^HTTP\/1\.1 503 /);
});

test("a reader that stalls cannot hold up the exit", async (t) => {
  const daemon = await daemonFor(t, HASTY);
  const reader = (await ask(daemon, "/tile?size=2048&octaves=1&format=raw&depth=32")).pause();
  await metricIs(daemon, "renders_total", 1);
  assert.equal(await daemon.stop(), 0);
  reader.destroy();
});

test("200 shutdowns under load all exit 0, and cut no reply short", async (t) => {
  for (let round = 0; round < 200; round++) {
    const daemon = await daemonFor(t, ["--threads", round % 2 ? "2" : "9", "--cache-mb", "1"]);
    const load = startLoad(daemon.url, 8, (n) => `/tile?octaves=3&x=${n % 3 && n >> 1}`);
    t.after(load.stop);
    await until(() => load.outcomes[200] > round % 16);
    const [status] = await Promise.all([daemon.stop(), daemon.logged(/stopping/).then(load.stop)]);
    assert.equal(status, 0, daemon.log);
    assert.equal(load.outcomes.truncated, undefined);
  }
});
