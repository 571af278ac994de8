// The store of river lattices. `make test-threads` runs this under ThreadSanitizer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, run, until } from "../support/daemon.mjs";
import { metricIs } from "../support/wire.mjs";

const WORLDS = ["--worlds", "tests/support/worlds"];
const FLAGS = [...WORLDS, "--threads", "3", "--cache-mb", "0"];

// Between them they need two roots, two climates, and two sheets of level 1.
const TARGETS = [
  "/tile?world=terra&size=64",
  "/tile?world=terra&size=64&layer=relief",
  "/meta?world=terra&size=32",
  "/tile?world=dome&z=2&x=0&y=0&size=128",
  "/tile?world=dome&z=2&x=1&y=0&size=128&layer=normal",
  "/tile?world=dome&z=2&x=3&y=0&size=128",
  "/meta?world=dome&z=1&x=1&y=0",
];

async function fetchAll(daemon) {
  const replies = await Promise.all(TARGETS.map((target) => daemon.get(target)));
  replies.forEach((reply) => assert.equal(reply.status, 200, String(reply.body)));
  return replies.map((reply) => reply.body);
}

test("each sheet is built once, and a store that keeps none gives the same bytes", async (t) => {
  const roomy = await daemonFor(t, FLAGS);
  const expected = await fetchAll(roomy);
  assert.deepEqual(await fetchAll(roomy), expected);
  await metricIs(roomy, "drainage_builds_total", 6);
  await metricIs(roomy, "drainage_sheets", 6);

  const cramped = await daemonFor(t, [...FLAGS, "--drainage-mb", "0"]);
  assert.deepEqual(await fetchAll(cramped), expected);
  assert.ok((await cramped.metric("drainage_evictions_total")) > 0);
  assert.doesNotMatch(roomy.log + cramped.log, /Sanitizer/);
});

test("requests that wait for a sheet can be abandoned, and outlive its builder", async (t) => {
  const daemon = await daemonFor(t, FLAGS);
  let seed = 0;
  const crowd = async () => {
    const waits = await daemon.metric("drainage_waits_total");
    const leave = new AbortController();
    const target = `/tile?world=dome&z=4&x=5&y=5&seed=${++seed}`;
    const ask = (size, signal) => daemon.get(`${target}&size=${size}`, { signal }).catch(() => {});
    const leavers = [250, 251, 252, 253].map((size) => ask(size, leave.signal));
    const stayer = ask(254);
    let done = false;
    stayer.then(() => (done = true));
    await until(async () => done || (await daemon.metric("drainage_waits_total")) > waits);
    leave.abort();
    await Promise.all(leavers);
    return { stayer, waited: !done };
  };
  await until(async () => {
    const { stayer, waited } = await crowd();
    assert.equal((await stayer).status, 200);
    return waited;
  });
  await metricIs(daemon, "reply_bytes", 0);
  await crowd();
  await daemon.stop();
  assert.doesNotMatch(daemon.log, /Sanitizer/);
});

test("render gives the server's pixels", async (t) => {
  const query = "world=dome&z=1&x=1&y=1&size=300&layer=hillshade&format=raw";
  const daemon = await daemonFor(t, FLAGS);
  const args = ["render", query, ...WORLDS, "--threads", "2", "-q"];
  const rendered = run(args, {}, "latin1");
  assert.equal(rendered.status, 0, rendered.stderr);
  const served = await daemon.get(`/tile?${query}`);
  assert.ok(served.body.equals(Buffer.from(rendered.stdout, "latin1")));
});
