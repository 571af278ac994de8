// Where the URLs that the server writes point.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daemonFor } from "../support/daemon.mjs";
import { exchange } from "../support/wire.mjs";

const FORWARDED = {
  Host: "inner:8080",
  "X-Forwarded-Proto": "https",
  "X-Forwarded-Host": "claimed.example, maps.example",
  "X-Forwarded-Prefix": "/terrain/",
};

async function baseOf(daemon, headers) {
  const { tiles } = await daemon.json("/tile.json", { headers });
  return tiles[0].split("/tiles/")[0];
}

test("they follow the Host header, and no forwarded one", async (t) => {
  const daemon = await daemonFor(t);
  assert.equal(await baseOf(daemon), daemon.url);
  assert.equal(await baseOf(daemon, { Host: "[::1]:81" }), "http://[::1]:81");
  assert.equal(await baseOf(daemon, FORWARDED), "http://inner:8080");
  const withoutHost = await exchange(daemon, "GET /tile.json HTTP/1.0\r\n\r\n");
  assert.ok(withoutHost.includes(`"${daemon.url}/tiles/`), withoutHost);
});

test("a Host that is not a host is refused", async (t) => {
  const daemon = await daemonFor(t);
  for (const Host of ['a"b', "a/b", "user@a", "<a>", "a b", "a:x", "a".repeat(300)]) {
    const reply = await daemon.get("/gdal.xml", { headers: { Host } });
    assert.equal(reply.status, 400, Host);
    assert.match(reply.json().detail, /Host header/);
  }
});

test("forwarded headers count when trusted, and are checked too", async (t) => {
  const daemon = await daemonFor(t, ["--trust-forwarded"]);
  assert.equal(await baseOf(daemon, FORWARDED), "https://maps.example/terrain");
  const twoLines = { "x-forwarded-host": ["claimed.example", "maps.example"] };
  assert.equal(await baseOf(daemon, twoLines), "http://maps.example");
  assert.equal(await baseOf(daemon), daemon.url);
  for (const name of Object.keys(FORWARDED).slice(1)) {
    const reply = await daemon.get("/tile.json", { headers: { ...FORWARDED, [name]: '"><' } });
    assert.equal(reply.status, 400);
    assert.ok(reply.json().detail.includes(name));
  }
});

test("public_url beats every header", async (t) => {
  const daemon = await daemonFor(t, [
    "--trust-forwarded",
    "--public-url",
    "https://cdn.example/t/",
  ]);
  assert.equal(await baseOf(daemon, { ...FORWARDED, Host: "<a>" }), "https://cdn.example/t");
});

test("pass-through arguments are carried as they were written", async (t) => {
  const daemon = await daemonFor(t, ["--pass-through", "sig"]);
  const { tiles } = await daemon.json("/tile.json?sig=a+b%2Bc%26d");
  assert.match(tiles[0], /[?&]sig=a\+b%2Bc%26d$/);
  assert.equal((await daemon.get("/tile?key=1")).status, 400);
});
