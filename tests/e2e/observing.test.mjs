// The start-up line, metrics and the access log.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { daemonFor, until } from "../support/daemon.mjs";
import { metricIs } from "../support/wire.mjs";

test("the start-up line is all that a quiet server writes", async (t) => {
  const daemon = await daemonFor(t, ["--isa", "baseline", "--threads", "3"]);
  await daemon.body("/tile");
  assert.match(
    daemon.log,
    /^listening on http:\/\/127\.0\.0\.1:\d+ \(version [\d.]+, baseline, 3 render threads\)\n$/,
  );
});

test("metrics count requests by route and status, and time renders", async (t) => {
  const daemon = await daemonFor(t);
  const { body } = await daemon.get("/tile");
  for (const target of ["/tile", "/tile?z=99", "/tiles/1/0/0.png", "/a", "/b"]) {
    await daemon.get(target);
  }
  const expected = {
    'requests_total{route="/tile",status="200"}': 2,
    'requests_total{route="/tile",status="400"}': 1,
    'requests_total{route="/tiles/*",status="200"}': 1,
    'requests_total{route="other",status="404"}': 2,
    cache_hits_total: 1,
    cache_misses_total: 2,
    cache_entries: 2,
    renders_total: 2,
    'render_seconds_bucket{le="+Inf"}': 2,
    render_seconds_count: 2,
    queue_length: 0,
  };
  for (const [series, value] of Object.entries(expected)) {
    assert.equal(await daemon.metric(series), value, series);
  }
  assert.ok((await daemon.metric("cache_bytes")) > body.length);
  assert.ok((await daemon.metric("render_seconds_sum")) > 0);
});

test("metrics describe the process as the kernel does", async (t) => {
  const before = Math.floor(Date.now() / 1000);
  const daemon = await daemonFor(t);
  await daemon.body("/tile?size=2048&format=raw&depth=32");
  const text = String(await daemon.body("/metrics"));
  const value = (name) => Number(text.match(`\nprocess_${name} (.+)`)[1]);
  const status = fs.readFileSync(`/proc/${daemon.process.pid}/status`, "utf8");
  for (const [name, field] of Object.entries({ resident: "VmRSS", virtual: "VmSize" })) {
    const ratio = value(`${name}_memory_bytes`) / (1024 * status.match(`${field}:\\s+(\\d+)`)[1]);
    assert.ok(ratio > 0.8 && ratio < 1.25, `${name}: ${ratio}`);
  }
  assert.ok(Math.abs(value("start_time_seconds") - before) < 60);
  assert.ok(value("cpu_seconds_total") > 0 && value("cpu_seconds_total") < 60);
});

/** Stops reading the log, and fills it. Returns the number of requests that took. */
async function stallLog(daemon) {
  daemon.process.stderr.pause();
  let requests = 0;
  await until(async () => {
    await Promise.all(Array.from({ length: 20 }, () => daemon.get("/".padEnd(2000, "x"))));
    requests += 21;
    return daemon.metric("log_lines_dropped_total");
  });
  return requests;
}

test("a log that nobody reads holds up no request, reload or exit", async (t) => {
  const daemon = await daemonFor(t, ["--access-log"]);
  await stallLog(daemon);
  daemon.process.kill("SIGHUP");
  await metricIs(daemon, "reloads_total", 1);
  await daemon.body("/tile");
  daemon.process.kill("SIGTERM");
  assert.deepEqual(await once(daemon.process, "exit"), [0, null]);
  daemon.process.stderr.resume();
});

test("once the log is read again, every line is whole or counted as dropped", async (t) => {
  const daemon = await daemonFor(t, ["--access-log"]);
  const requests = await stallLog(daemon);
  daemon.process.stderr.resume();
  await daemon.logged(/^dropped \d+ lines.*\n/m);
  const dropped = await daemon.metric("log_lines_dropped_total");
  await daemon.stop();
  const written = daemon.log.match(/^\S+Z \S+ GET \S+ \d+ \d+ \S+ -$/gm).length;
  assert.equal(written + dropped, requests + 1);
  assert.match(daemon.log, new RegExp(`^dropped ${dropped} lines`, "m"));
});

test("no route logs a value that it did not read as a parameter", async (t) => {
  const daemon = await daemonFor(t, ["--access-log"]);
  const { paths } = await daemon.json("/openapi.json");
  for (const path of Object.keys(paths).map((template) => template.replace(/\{.\}/g, "0"))) {
    for (const rest of ["?password=secret", "?key=secret", "?secret", "?key%3Dsecret=1", "&key=secret"]) {
      await daemon.get(path + rest);
    }
  }
  await daemon.stop();
  assert.match(daemon.log, / \/worlds\?password=\* /);
  assert.doesNotMatch(daemon.log, /secret/);
});

test("the access log has one escaped line a request, and no secrets", async (t) => {
  const daemon = await daemonFor(t, ["--access-log"]);
  const headers = { "X-Forwarded-For": "192.0.2.1" };
  await daemon.get("/tile?size=2&format=raw&%20KEY=secret&_x=secret", { headers });
  await daemon.get("/tile?size=2&format=raw", { method: "HEAD" });
  await daemon.get("/tile?password=secret");
  await daemon.get("/?password=secret");
  await daemon.get('/a%0D%0A%1B%20"b');
  await daemon.logged(/ 404 .*\n/);

  const lines = daemon.log.trimEnd().split("\n").slice(1);
  const fields = lines.map((line) => line.split(" "));
  assert.match(
    lines[0],
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ 127\.0\.0\.1 GET \S+ 200 8 [\d.]+ MISS$/,
  );
  assert.match(lines[1], / HEAD \S+ 200 0 [\d.]+ HIT$/);
  assert.deepEqual(
    fields.map((line) => line[3]),
    [
      "/tile?size=2&format=raw&%20KEY=*&_x=*",
      "/tile?size=2&format=raw",
      "/tile?password=*",
      "/?password=*",
      "/a%0D%0A%1B%20%22b",
    ],
  );
});

test("behind a trusted proxy, the log names the client that the proxy saw", async (t) => {
  const daemon = await daemonFor(t, ["--access-log", "--trust-forwarded"]);
  await daemon.get("/health", { headers: { "X-Forwarded-For": "192.0.2.1, 2001:db8::2" } });
  await daemon.logged(/Z 2001:db8::2 GET \/health 200 /);
});
