// config/nginx.conf, changed only in its addresses and paths, in front of three real replicas.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { daemonFor, request, startDaemon, until } from "../support/daemon.mjs";
import { startLoad } from "../support/load.mjs";
import { startNginx } from "../support/nginx.mjs";

async function startCluster(t) {
  const replicas = await Promise.all([1, 2, 3].map(() => startDaemon(["--trust-forwarded"])));
  t.after(() => Promise.all(replicas.map((replica) => replica.stop())));
  const nginx = await startNginx((folder, port) =>
    fs
      .readFileSync("config/nginx.conf", "utf8")
      .replace(/replica(\d):8080/g, (_, number) => `127.0.0.1:${replicas[number - 1].port}`)
      .replace("/etc/nginx/replica-key.js", path.resolve("config/replica-key.js"))
      .replace("listen 8080", `listen 127.0.0.1:${port}`)
      .replace(/ \/(run|var\/log\/nginx|var\/cache\/nginx)\//g, ` ${folder}/`),
  );
  t.after(nginx.stop);
  return { replicas, nginx, get: (target, options) => request(nginx.url, target, options) };
}

const totalOf = async (replicas, series) =>
  (await Promise.all(replicas.map((replica) => replica.metric(series)))).reduce((a, b) => a + b);

for (const signal of ["SIGKILL", "SIGTERM"]) {
  test(`no request fails when a replica gets ${signal} under load`, async (t) => {
    const { replicas, nginx } = await startCluster(t);
    // From many loopback addresses, to stay under the rate limit of each.
    const load = startLoad(nginx.url, 24, (n) => ({
      target: `/tiles/12/${n}/7.png`,
      localAddress: `127.0.1.${1 + (n % 100)}`,
    }));
    t.after(load.stop);
    for (const replica of replicas) {
      await until(async () => (await replica.metric("renders_total")) >= 100);
    }
    await replicas[1].stop(signal);
    const before = load.completed;
    await until(() => load.completed >= before + 600);
    await load.stop();
    assert.deepEqual(load.outcomes, { 200: load.completed });
  });
}

test("a request always goes to the same replica", async (t) => {
  const { replicas, get } = await startCluster(t);
  // Each Host has its own entry in nginx's cache, so all of these reach a replica.
  for (const Host of ["a.example", "b.example", "c.example", "d.example"]) {
    for (let x = 0; x < 10; x++) {
      await get(`/tile?size=8&x=${x}`, { headers: { Host } });
    }
  }
  assert.equal(await totalOf(replicas, "renders_total"), 10);
  assert.equal(await totalOf(replicas, "cache_hits_total"), 30);
});

test("three replicas solve the rivers of a flight little more often than one, and share a planet", async (t) => {
  const [{ replicas, get }, alone] = [await startCluster(t), await daemonFor(t)];
  const [u, v] = [0.2731, 0.3766]; // in terra's mountains
  for (const [z, side] of [[1, 2], [2, 3], [4, 3], [7, 3], [11, 4]]) {
    const [left, top] = [u, v].map((at) => Math.max(0, Math.round(at * 2 ** z - side / 2)));
    for (let i = 0; i < side * side; i++) {
      const target = `/tiles/${z}/${left + (i % side)}/${top + Math.floor(i / side)}.png?world=terra`;
      assert.deepEqual((await get(target)).body, await alone.body(target));
    }
  }
  const [shared, least] = [await totalOf(replicas, "drainage_builds_total"), await alone.metric("drainage_builds_total")];
  t.diagnostic(`${shared} builds for ${least}`);
  assert.ok(least > 20 && shared <= 1.3 * least);

  for (let i = 0; i < 64; i++) {
    await get(`/tile?world=earth&size=1&z=9&x=${64 * (i % 8)}&y=${64 * (i >> 3)}`);
  }
  for (const replica of replicas) {
    assert.ok((await replica.metric('requests_total{route="/tile",status="200"}')) > 5);
  }
});

test("the disk cache answers with every replica gone", async (t) => {
  const { replicas, get } = await startCluster(t);
  const first = await get("/tile?seed=5");
  await Promise.all(replicas.map((replica) => replica.stop()));
  const second = await get("/tile?seed=5");
  assert.deepEqual(
    [first.headers["x-proxy-cache"], second.headers["x-proxy-cache"]],
    ["MISS", "HIT"],
  );
  assert.deepEqual(second.body, first.body);
});

test("one address is rate limited, and others are not", async (t) => {
  const { nginx, get } = await startCluster(t);
  const load = startLoad(nginx.url, 16, () => "/tiles/0/0/0.png?size=1");
  t.after(load.stop);
  const refusal = await until(async () => {
    const reply = await get("/tiles/0/0/0.png?size=1");
    return reply.status === 429 && reply;
  });
  assert.equal(refusal.headers["retry-after"], "1");
  assert.equal(refusal.headers["access-control-allow-origin"], "*");
  assert.equal(refusal.json().status, 429);
  assert.equal((await get("/tile", { localAddress: "127.0.1.1" })).status, 200);
});

test("clients cannot forge the public URL or read metrics, and keys are not logged", async (t) => {
  const { nginx, get } = await startCluster(t);
  const headers = { "X-Forwarded-Host": "forged.example", "X-Forwarded-Prefix": "/forged" };
  const { tiles } = (await get("/tile.json?key=secret", { headers })).json();
  assert.ok(tiles[0].startsWith(`${nginx.url}/tiles/`), tiles[0]);
  assert.equal((await get("/metrics")).status, 404);
  const log = () => fs.readFileSync(`${nginx.folder}/access.log`, "utf8");
  await until(() => log().includes(" GET /tile.json 200 "));
  assert.doesNotMatch(log(), /secret/);
});

test("no request that is refused passes for a dead replica", async (t) => {
  const { nginx, get } = await startCluster(t);
  const cookies = (count) => Array.from({ length: count }, (_, n) => `c${n}=0123456789`).join("; ");
  const lines = (count, size) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`X-${n}`, "x".repeat(size)]));
  const upload = { body: Buffer.alloc(1e6), headers: { "Content-Length": 1e6 } };
  const wide = "h".repeat(8000);
  const requests = [
    ["/tile?size=1&seed=1", upload],
    ["/tile", { ...upload, method: "POST" }],
    ["/points", upload],
    ["/points", { ...upload, method: "PUT" }],
    ["/POINTS", { ...upload, method: "POST" }],
    [`/points?${"x&".repeat(2000)}`, { ...upload, method: "POST" }],
    ["/points", { method: "POST", body: upload.body, headers: lines(800, 1) }],
    [`/points?${"x&".repeat(4000)}`, { method: "POST", body: upload.body, headers: { Host: wide, Origin: wide } }],
    [`/tile?${"x&".repeat(2000)}`, upload],
    ["/tile", { ...upload, headers: { ...upload.headers, ...lines(800, 1) } }],
  ];
  for (let n = 0; n < 200; n++) {
    const target = `/tile?size=1&x=${n}`;
    requests.push(
      [target, { headers: { Cookie: cookies(250 + n) } }],
      [`${target}&y=1`, { headers: lines(300 + n, 1) }],
      [`${target}&y=2`, { headers: lines(80, 200 + n) }],
      [`${target}&key=`.padEnd(3000 + 25 * n, "k"), { headers: { Host: "h".repeat(1 + 37 * n) } }],
      [`${target}&key=`.padEnd(3000 + 25 * n, "k"), {}],
    );
  }
  for (const [n, [target, options]] of requests.entries()) {
    const { status } = await get(target, { ...options, localAddress: `127.0.1.${1 + (n % 100)}` });
    assert.ok(status < 500 && status !== 429, `request ${n} got ${status}`);
  }
  const log = fs.readFileSync(`${nginx.folder}/access.log`, "utf8");
  assert.doesNotMatch(log, /, 127\.0\.0\.1:/, "a request was tried on a second replica");
});

test("each POST of places gets its own answer", async (t) => {
  const { get } = await startCluster(t);
  for (const [x, headers] of [[3, {}], [4, { "Transfer-Encoding": "chunked" }]]) {
    const body = JSON.stringify({ type: "LineString", coordinates: [[0, 0], [x, 0]] }).padEnd(1 << 20);
    assert.deepEqual((await get("/points", { method: "POST", body, headers })).json().distance, [0, x]);
  }
});

test("ranges work through the cache", async (t) => {
  const { get } = await startCluster(t);
  const part = () => get("/tile", { headers: { Range: "bytes=100-199" } });
  const parts = [await part(), await part()];
  const { body } = await get("/tile");
  for (const reply of parts) {
    assert.deepEqual([reply.status, reply.body], [206, body.subarray(100, 200)]);
  }
});
