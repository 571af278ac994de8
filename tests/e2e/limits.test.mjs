// Each limit refuses clearly, and lets go of what it protects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import {
  ask,
  connect,
  exchange,
  head,
  large,
  metricIs,
  occupy,
  ONE_THREAD,
} from "../support/wire.mjs";

/** 16 MiB, which no socket buffer swallows. */
const huge = (seed) => `/tile?size=2048&octaves=1&format=raw&depth=32&seed=${seed}`;

test("size and work are bounded on every route that renders", async (t) => {
  const daemon = await daemonFor(t, ["--max-size", "64", "--max-work", "8192"]);
  for (const route of ["/tile", "/meta", "/tiles/0/0/0.png"]) {
    await daemon.body(`${route}?size=64&octaves=2`);
    assert.equal((await daemon.get(`${route}?size=65&octaves=1`)).json().parameter, "size");
    const { status, detail } = (await daemon.get(`${route}?size=64&octaves=3`)).json();
    assert.equal(status, 400);
    assert.match(detail, /8192/);
  }
});

test("a connection past the limit is told so at once, and health still answers", async (t) => {
  const daemon = await daemonFor(t, ["--max-connections", "2"]);
  const seated = [await connect(daemon), await connect(daemon)];
  const refusal = await exchange(daemon, head("/tile"));
  assert.match(refusal, /^HTTP\/1\.1 503 .*Retry-After: 1.*limit of connections/s);
  await daemon.body("/health");
  assert.equal(await exchange(daemon, ""), "");
  seated[0].destroy();
  await until(async () => (await daemon.get("/tile")).status === 200);
});

test("a flood of silent connections past the limit is cleared", async (t) => {
  const daemon = await daemonFor(t, ["--max-connections", "1"]);
  const flood = await Promise.all(Array.from({ length: 200 }, () => connect(daemon)));
  await daemon.body("/health");
  await until(() => flood.filter((socket) => !socket.closed).length === 1);
});

test("more connections than a default ulimit allows are served", async (t) => {
  const daemon = await daemonFor(t, [], { wrapper: ["prlimit", "--nofile=1024:4096"] });
  await daemon.logged(/max_connections is cut from 4096 to 3888/);
  const sockets = [];
  while (sockets.length < 1200) {
    sockets.push(await ask(daemon, "/tile?size=1"));
  }
  await until(() => sockets.every((socket) => socket.text.startsWith("HTTP/1.1 200 ")));
});

test("network threads share max_connections, and each gets its renders", async (t) => {
  // Each of the three may take 90, so the first cannot serve them all.
  const daemon = await daemonFor(t, ["--threads", "9", "--max-connections", "142"]);
  const sockets = [];
  while (sockets.length < 200) {
    const socket = await ask(daemon, `/tile?size=1&x=${sockets.length}`);
    await until(() => socket.text);
    sockets.push(socket);
  }
  const statuses = sockets.map((socket) => Number(socket.text.split(" ")[1]));
  assert.deepEqual(statuses, [...Array(142).fill(200), ...Array(58).fill(503)]);
});

test("the timeout ends idle connections and trickled requests, but not renders", async (t) => {
  const daemon = await daemonFor(t, [...ONE_THREAD, "--timeout", "1"]);
  const blocker = await occupy(daemon);
  const waiting = daemon.body(large(1));
  const idle = [await connect(daemon), await ask(daemon, "/health")];
  const unfinished = exchange(daemon, "GET / HTTP/1.1\r\n");
  const trickling = await Promise.all(
    ["GET /", "GET / HTTP/1.1\r\nX-Slow: ", head("/", "Content-Length: 60000\r\n")].map(
      async (start) => {
        const socket = await connect(daemon);
        socket.write(start);
        return socket;
      },
    ),
  );
  await until(() => {
    trickling.forEach((socket) => socket.closed || socket.text || socket.write("a"));
    return [...idle, ...trickling].every((socket) => socket.closed);
  });
  assert.match(await unfinished, /^HTTP\/1\.1 408 .*timeout/s);
  blocker.destroy();
  await waiting;
});

test("the cache keeps to its budget, and keeps what is in use", async (t) => {
  const daemon = await daemonFor(t, ["--cache-mb", "1"]);
  const cacheOf = async (x) =>
    (await daemon.get(`/tile?format=raw&octaves=1&x=${x}`)).headers["x-cache"];
  for (let x = 0; x < 20; x++) {
    assert.equal(await cacheOf(x), "MISS");
    assert.equal(await cacheOf(0), "HIT");
  }
  assert.equal(await daemon.metric("cache_entries"), 7); // of 128 KiB and a little
  assert.ok((await daemon.metric("cache_bytes")) <= 2 ** 20);
  assert.equal(await cacheOf(1), "MISS");
});

test("replies held by slow readers count against reply_mb", async (t) => {
  const daemon = await daemonFor(t, ["--cache-mb", "1", "--reply-mb", "48"]);
  const readers = [(await ask(daemon, huge(1))).pause(), (await ask(daemon, huge(2))).pause()];
  await metricIs(daemon, "renders_total", 2);
  assert.ok((await daemon.metric("reply_bytes")) >= 32 * 2 ** 20);

  const refused = await daemon.get(huge(3));
  assert.deepEqual([refused.status, refused.headers["retry-after"]], [503, "1"]);
  await daemon.body("/tile");
  const hopeless = (await daemon.get(`${huge(3)}&layer=normal`)).json();
  assert.deepEqual([hopeless.status, hopeless.parameter], [400, "size"]);

  readers.forEach((reader) => reader.destroy());
  await metricIs(daemon, "reply_bytes", 0);
  await daemon.body(huge(3));
});

test("slow readers of cached tiles leave reply_mb to the others", async (t) => {
  const daemon = await daemonFor(t, ["--cache-mb", "68", "--reply-mb", "32"]);
  const readers = [];
  for (let seed = 1; seed <= 4; seed++) {
    await daemon.body(huge(seed));
    readers.push((await ask(daemon, huge(seed))).pause());
    await metricIs(daemon, "cache_hits_total", seed);
  }
  for (let x = 0; x < 100; x++) {
    await daemon.body(`/tile?size=512&octaves=1&format=raw&x=${x}`); // 50 MiB in all
  }
  assert.equal(await daemon.metric("reply_bytes"), 0);
  readers.forEach((reader) => reader.destroy());
});

test("readers that stall give up their memory once it is wanted", async (t) => {
  const daemon = await daemonFor(t, ["--cache-mb", "0", "--reply-mb", "8", "--timeout", "86400"]);
  const tile = (x) => `/tile?size=512&octaves=1&layer=normal&format=raw&depth=32&x=${x}`; // 3 MiB
  const readers = [(await ask(daemon, tile(1))).pause(), (await ask(daemon, tile(2))).pause()];
  await metricIs(daemon, "renders_total", 2);
  assert.equal((await daemon.get(tile(3))).status, 503);
  await until(async () => (await daemon.get(tile(3))).status === 200);
  readers.forEach((reader) => reader.destroy());
});

test("a reader that stalls is cut off", async (t) => {
  const daemon = await daemonFor(t, ["--cache-mb", "1", "--timeout", "1"]);
  const reader = (await ask(daemon, huge(1))).pause();
  await metricIs(daemon, "renders_total", 1);
  await metricIs(daemon, "reply_bytes", 0);
  reader.resume();
  await until(() => reader.closed);
  assert.ok(reader.text.length < 16 * 2 ** 20);
});
