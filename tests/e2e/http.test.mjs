// The protocol: methods, validators, keep-alive, CORS and errors.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { daemonFor, startDaemon, until } from "../support/daemon.mjs";
import { connect, exchange, head } from "../support/wire.mjs";

let daemon;
before(async () => (daemon = await startDaemon()));
after(async () => assert.equal(await daemon.stop(), 0));

const CLOSE = "Connection: close\r\n";
const statusesIn = (text) => [...text.matchAll(/HTTP\/1\.1 (\d{3}) /g)].map(([, s]) => Number(s));

function assertProblem(reply, status, detail, parameter) {
  assert.equal(reply.status, status);
  assert.equal(reply.headers["content-type"], "application/problem+json");
  assert.equal(reply.headers["access-control-allow-origin"], "*");
  assert.equal(reply.headers["cache-control"], "no-store");
  const problem = reply.json();
  assert.deepEqual([problem.status, problem.parameter], [status, parameter]);
  assert.ok(problem.title);
  assert.match(problem.detail, detail);
}

test("a tile is rendered once, and then comes from the cache under any spelling", async () => {
  const miss = await daemon.get("/tile?z=3&x=2&y=5&type=simplex");
  assert.equal(miss.headers["content-type"], "image/png");
  assert.equal(miss.headers["x-cache"], "MISS");
  assert.equal(miss.headers["cache-control"], "public, max-age=86400");
  assert.match(miss.headers["server-timing"], /^queue;dur=[\d.]+, render;dur=[\d.]+$/);
  assert.equal(miss.body.toString("latin1", 1, 4), "PNG");
  for (const target of [
    "/tile?Y=5&x=+2.0&z=%33&type=SIMPLEX&&seed&key=secret&_=1",
    "/tiles/3/2/5.png?type=simplex",
    "http://maps.example/tiles/3/2/5.png?type=simplex",
  ]) {
    const hit = await daemon.get(target);
    assert.equal(hit.headers["x-cache"], "HIT", target);
    assert.equal(hit.headers.etag, miss.headers.etag);
    assert.deepEqual(hit.body, miss.body);
  }
});

test("@2x doubles the size, escaped or not", async () => {
  const doubled = await daemon.body("/tile?z=-1&x=-2&size=64");
  assert.deepEqual(await daemon.body("/tiles/-1/-2/0@2x.png?size=32"), doubled);
  assert.deepEqual(await daemon.body("/tiles/-1/-2/0%402x.png?size=32"), doubled);
});

test("the ETag follows the bytes, not the URL", async () => {
  const etagOf = async (query) => (await daemon.get(`/tile?size=64&${query}`)).headers.etag;
  assert.notEqual(await etagOf("seed=1"), await etagOf("seed=2"));
  const flat = "type=value&smoothing=step&octaves=1&layer=normal";
  assert.equal(await etagOf(`${flat}&seed=1`), await etagOf(`${flat}&seed=2`));
});

test("HEAD and 304 give the real length and no body", async () => {
  const { headers, body } = await daemon.get("/tile?size=16&format=raw");
  assert.deepEqual([headers["content-type"], body.length], ["application/octet-stream", 512]);
  for (const [method, match, status] of [
    ["HEAD", '"other"', 200],
    ["GET", headers.etag, 304],
    ["GET", `"other", W/${headers.etag}`, 304],
    ["GET", `"other"\r\nif-none-match: ${headers.etag}\r\nIf-None-Match: "more"`, 304],
    ["HEAD", "*", 304],
  ]) {
    const request = head("/tile?size=16&format=raw", `If-None-Match: ${match}\r\n${CLOSE}`);
    const text = await exchange(daemon, request.replace("GET", method));
    assert.deepEqual(statusesIn(text), [status]);
    assert.match(text, /\r\nContent-Length: 512\r\n/);
    assert.ok(text.includes(`ETag: ${headers.etag}`) && text.endsWith("\r\n\r\n"), text);
  }
});

test("one connection outlives misses, errors and bodies, in order", async () => {
  const requests = [
    head("/tile?size=4&seed=77"),
    head("/tile?size=0"),
    head("/nothing"),
    `${head("/tile", "Content-Length: 3\r\n").replace("GET", "POST")}x=1`,
    head("/tile").replace("GET", "OPTIONS"),
    head("/point?at=0,0"),
    head("/health", CLOSE),
  ];
  const text = await exchange(daemon, requests.join(""));
  assert.deepEqual(statusesIn(text), [200, 400, 404, 405, 204, 200, 200]);
});

test("bad arguments are not hidden by the query parser", async () => {
  assertProblem(await daemon.get("/tile?seed=1&SEED=2"), 400, /seed/, "seed");
  assertProblem(await daemon.get("/tile?seed=1%002"), 400, /whole number/, "seed");
  assertProblem(await daemon.get("/tile?seed=%zz"), 400, /%zz/, "seed");
  assertProblem(await daemon.get("/tile?%22%0D%0A%FF=1"), 400, /unknown/, '"\\x0d\\x0a\\xff');
  assertProblem(await daemon.get("/tiles/0/{x}/0.png"), 400, /whole number/, "x");
});

test("other paths are 404, and other methods 405", async () => {
  for (const path of ["/tile/", "/tiles/1/2.png", "/assets/none.js", "/assets/../"]) {
    assertProblem(await daemon.get(path), 404, /openapi\.json/);
  }
  // Newer versions of libmicrohttpd refuse this one themselves.
  assert.ok([404, 400].includes((await daemon.get("/tile%00")).status));
  const reply = await daemon.get("/tile", { method: "DELETE" });
  assertProblem(reply, 405, /GET, HEAD, OPTIONS/);
  assert.equal(reply.headers.allow, "GET, HEAD, OPTIONS");
});

test("a request past a limit of length is told so", async () => {
  const repeated = (count) => `/tile?size=1${"&x=0".repeat(count - 1)}`;
  assert.equal((await daemon.get(repeated(64))).status, 200);
  for (const count of [65, 600, 3000]) {
    assertProblem(await daemon.get(repeated(count)), 414, /64 parameters/);
  }
  assert.equal((await daemon.get("/tile?key=".padEnd(4096, "k"))).status, 200);
  assertProblem(await daemon.get("/tile?key=".padEnd(4097, "k")), 414, /4096 bytes/);

  const padded = (size) => ({ headers: { "X-Padding": "p".repeat(size) } });
  assert.equal((await daemon.get("/tile", padded(16000))).status, 200);
  assertProblem(await daemon.get("/tile", padded(17000)), 431, /16384 bytes/);
  const upload = head("/tile", "Content-Length: 1000000000\r\n");
  assert.deepEqual(statusesIn(await exchange(daemon, upload)), [413]);
  assert.deepEqual(statusesIn(await exchange(daemon, upload.replace("GET", "PUT"))), [405]);
});

test("however many headers there are, the client is not left waiting", async () => {
  for (let count = 0; count <= 700; count += 5) {
    const text = await exchange(daemon, head("/health", "A: b\r\n".repeat(count) + CLOSE));
    assert.match(text, count < 100 ? /^HTTP\/1\.1 200 / : /^HTTP\/1\.1 431 /, `${count} headers`);
  }
});

test("however many cookies there are, and however long, the client gets a reply", async () => {
  const jars = [];
  for (let count = 1; count <= 500; count += 2) {
    jars.push(Array.from({ length: count }, (_, n) => `c${n}=0123456789`).join("; "));
    jars.push(`c=${"x".repeat(14000 + 6 * count)}`);
  }
  for (const jar of jars) {
    const text = await exchange(daemon, head("/tile?size=1", `Cookie: ${jar}\r\n${CLOSE}`));
    const expected = jar.length < 4500 ? /^HTTP\/1\.1 200 / : /^HTTP\/1\.1 (200|431) /;
    assert.match(text, expected, `${jar.length} bytes of cookies`);
  }
});

const EARLY_REFUSALS = [
  [414, `/tile?${"x=0&".repeat(600)}`, ""],
  [431, "/tile", "A: b\r\n".repeat(101)],
  [413, "/tile", "Content-Length: 100000\r\n"],
];

test("an early refusal has the headers of any other, and no body for HEAD", async () => {
  for (const [status, target, headers] of EARLY_REFUSALS) {
    const get = await exchange(daemon, head(target, headers));
    const [top, body] = get.split("\r\n\r\n");
    assert.equal(JSON.parse(body).status, status);
    const [, date] = top.match(/\r\nDate: (.*)/);
    assert.equal(new Date(date).toUTCString(), date);
    assert.match(top, /\r\nX-Content-Type-Options: nosniff\r\n/);

    const text = await exchange(daemon, head(target, headers).replace("GET", "HEAD"));
    assert.deepEqual(statusesIn(text), [status]);
    assert.ok(text.includes(`Content-Length: ${body.length}\r\n`) && text.endsWith("\r\n\r\n"));
  }
});

test("a client that is refused while it sends a body can finish, and read why", async () => {
  const body = Buffer.alloc(8 << 20); // more than the sockets' buffers take
  for (const [status, target, headers] of EARLY_REFUSALS) {
    const socket = await connect(daemon, { allowHalfOpen: true });
    socket.write(head(target, `Content-Length: ${body.length}\r\n${status === 413 ? "" : headers}`));
    assert.ifError(await new Promise((resolve) => socket.write(body, resolve)));
    await until(() => socket.readableEnded);
    assert.deepEqual(statusesIn(socket.text), [status]);
    socket.destroy();
  }
});

test("garbage ends its own connection only", async () => {
  for (const garbage of ["\x16\x03\x01\r\n\r\n", "GET\r\n\r\n", "GET / HTTP/9.9\r\n\r\n"]) {
    assert.doesNotMatch(await exchange(daemon, garbage), / 200 /);
  }
  const socket = await connect(daemon);
  socket.write(head("/health"));
  await until(() => socket.text.includes('{"status":"ok"}'));
  socket.destroy();
});

test("CORS can be limited to a list of origins", async (t) => {
  const strict = await daemonFor(t, ["--cors-origins", "https://a.example, http://b.example:81"]);
  for (const [target, method] of [["/tile"], ["/tile?z=99"], ["/tile", "OPTIONS"]]) {
    const from = async (Origin) =>
      (await strict.get(target, { method, headers: { Origin } })).headers;
    const [listed, other] = [await from("http://b.example:81"), await from("http://b.example")];
    assert.equal(listed["access-control-allow-origin"], "http://b.example:81");
    assert.equal(other["access-control-allow-origin"], undefined);
    assert.deepEqual([listed.vary, other.vary], ["Origin", "Origin"]);
  }
  const crowded = head("/tile", `Origin: https://a.example\r\n${"X: y\r\n".repeat(100)}`);
  assert.match(await exchange(strict, crowded), /^\S+ 431 .*Origin: https:\/\/a\.example\r\n/s);
  const closed = await daemonFor(t, ["--cors-origins", "none"]);
  const { headers } = await closed.get("/tile", { headers: { Origin: "none" } });
  assert.equal(headers["access-control-allow-origin"], undefined);
});

test("the page comes compressed to those who accept that, under a strict policy", async () => {
  const encoded = (value) => ({ headers: { "Accept-Encoding": value } });
  for (const target of ["/?world=earth&anything=1", "/assets/maplibre-gl-worker.mjs?v=1"]) {
    const plain = await daemon.get(target, encoded("gzip;q=0, *"));
    const packed = await daemon.get(target, encoded("br, gzip"));
    assert.equal(plain.headers["content-encoding"], undefined);
    assert.equal(packed.headers["content-encoding"], "gzip");
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    assert.notEqual(plain.headers.etag, packed.headers.etag);
    assert.equal(packed.headers.vary, "Accept-Encoding");
    assert.match(packed.headers["content-security-policy"], /^default-src 'self'/);
    const again = await daemon.get(target, { headers: { "If-None-Match": plain.headers.etag } });
    assert.equal(again.status, 304);
  }
  const split = head("/", `Accept-Encoding: br\r\nAccept-Encoding: gzip\r\n${CLOSE}`);
  assert.match(await exchange(daemon, split), /\r\nContent-Encoding: gzip\r\n/);
});
