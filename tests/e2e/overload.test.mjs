// Sharing, shedding and dropping work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import { ask, connect, head, large, metricIs, occupy, ONE_THREAD } from "../support/wire.mjs";

test("concurrent misses for one tile render once", async (t) => {
  const daemon = await daemonFor(t, [...ONE_THREAD, "--queue", "2"]);
  const blocker = await occupy(daemon);
  const pending = Array.from({ length: 32 }, () => daemon.body(large(1)));
  await metricIs(daemon, "renders_joined_total", 31);
  blocker.destroy();
  const bodies = await Promise.all(pending);
  assert.ok(bodies.every((body) => body.equals(bodies[0])));
  assert.equal(await daemon.metric("renders_total"), 1);
});

test("past the queue comes a 503, while hits, health and ordinary tiles flow", async (t) => {
  const daemon = await daemonFor(t, [...ONE_THREAD, "--queue", "4"]);
  await daemon.body(large(0));
  const blocker = await occupy(daemon);
  const queued = [daemon.body(large(1)), daemon.body(large(2))];
  await metricIs(daemon, "queue_length", 2);

  for (const target of [large(3), "/meta?size=2049&octaves=16"]) {
    const { status, headers, json } = await daemon.get(target);
    assert.deepEqual([status, headers["retry-after"]], [503, "1"]);
    assert.match(json().detail, /queue is full/);
  }
  assert.equal((await daemon.get(large(0))).headers["x-cache"], "HIT");
  for (const target of ["/health", "/tile?x=9", "/tiles/0/0/0@2x.png", "/meta", "/point?at=0,0"]) {
    await daemon.body(target);
  }
  assert.equal(await daemon.metric("renders_shed_total"), 2);

  const byLane = (name) =>
    Promise.all(["ordinary", "large"].map((lane) => daemon.metric(`lane_${name}{lane="${lane}"}`)));
  assert.deepEqual(await byLane("queue_length"), [0, 2]);
  assert.deepEqual(await byLane("renders_running"), [0, 1]);
  assert.deepEqual(await byLane("renders_shed_total"), [0, 2]);
  blocker.destroy();
  await Promise.all(queued);
  assert.deepEqual(await byLane("renders_total"), [4, 3]);
  const times = [await byLane("queue_seconds_total"), await byLane("render_seconds_total")].flat();
  assert.ok(times.every((seconds) => seconds > 0));
});

for (const route of ["/tile", "/meta"]) {
  test(`${route} is dropped, queued or half-done, once its clients have left`, async (t) => {
    const daemon = await daemonFor(t, ONE_THREAD);
    const blocker = await occupy(daemon, route);
    const [first, second] = [await ask(daemon, large(1)), await ask(daemon, large(1))];
    await metricIs(daemon, "renders_joined_total", 1);

    first.destroy();
    await metricIs(daemon, 'requests_total{route="/tile",status="499"}', 1);
    assert.equal(await daemon.metric("queue_length"), 1);
    second.resetAndDestroy();
    await metricIs(daemon, "queue_length", 0);
    blocker.destroy();
    await metricIs(daemon, "renders_running", 0);

    assert.equal(await daemon.metric("renders_dropped_total"), 2);
    assert.equal(await daemon.metric("renders_total"), 0);
    assert.equal(await daemon.metric("reply_bytes"), 0);
  });
}

test("a client that has only finished sending still gets its tile", async (t) => {
  const daemon = await daemonFor(t, ONE_THREAD);
  const blocker = await occupy(daemon);
  const patient = await connect(daemon);
  patient.end(head(large(1), "Connection: close\r\n"));
  await until(() => patient.text.startsWith("HTTP/1.1 100 "));
  blocker.destroy();
  await until(() => patient.closed);
  assert.match(patient.text, /^HTTP\/1\.1 100 Continue\r\n\r\nHTTP\/1\.1 200 .*IEND.{4}$/s);
});
