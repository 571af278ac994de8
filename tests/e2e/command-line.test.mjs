// Starting up, refusing to, and `noisetile health`.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { daemonFor, request, run } from "../support/daemon.mjs";

function assertRefused(args, status, message, env) {
  const result = run(args, env);
  assert.equal(result.status, status, result.stderr);
  assert.match(result.stderr, message);
}

test("--version, --help and mistyped commands", () => {
  assert.match(run(["--version"]).stdout, /^noisetile \d+\.\d+\.\d+\n$/);
  assert.match(run(["--help"]).stdout, /serve .*health /s);
  assert.equal(run(["help", "serve"]).stdout, run(["serve", "--port", "1", "-h"]).stdout);
  assertRefused([], 2, /^Usage: /);
  assertRefused(["server"], 2, /did you mean "serve"/);
});

test("the example file starts a server, and --help lists each of its keys", async (t) => {
  await daemonFor(t, ["--config", "config/settings.json"]);
  const help = run(["serve", "--help"]).stdout;
  for (const key of Object.keys(JSON.parse(fs.readFileSync("config/settings.json")))) {
    assert.ok(help.includes(`\n  --${key.replaceAll("_", "-")} <`), key);
  }
});

test("a bad setting stops start-up, and is named", () => {
  const serve = ["serve", "--port", "0"];
  assertRefused([...serve, "--cache-bm", "1"], 2, /--cache-bm: .*did you mean "cache_mb"/);
  assertRefused(serve, 2, /NOISETILE_QUEUE: queue must be a whole number/, {
    NOISETILE_QUEUE: "x",
  });
  assertRefused([...serve, "--bind", "127.0.0.1:80"], 2, /bind must be an address without a port/);
  assertRefused([...serve, "--worlds", "config"], 2, /settings\.json/);
  assertRefused([...serve, "--config", "config/none.json"], 2, /none\.json.*No such file/);
  assertRefused([...serve, "--worlds", "config/none"], 1, /config\/none.*No such file/);
});

test("a busy port says so", async (t) => {
  const { port } = await daemonFor(t);
  assertRefused(["serve", "--port", `${port}`], 1, new RegExp(`port ${port} is already in use`));
});

test("cache_seconds sets the lifetime of tiles, from the environment", async (t) => {
  const daemon = await daemonFor(t, [], { env: { NOISETILE_CACHE_SECONDS: "60" } });
  assert.equal((await daemon.get("/tile")).headers["cache-control"], "public, max-age=60");
  assert.equal((await daemon.get("/tile.json")).headers["cache-control"], "no-cache");
});

test("threads follow the processors that the process may use", async (t) => {
  const [, first] = fs
    .readFileSync("/proc/self/status", "utf8")
    .match(/Cpus_allowed_list:\s*(\d+)/);
  const daemon = await daemonFor(t, [], { wrapper: ["taskset", "-c", first] });
  assert.equal(await daemon.metric("threads"), 1);
});

test("health follows the server", async (t) => {
  const daemon = await daemonFor(t, ["--bind", "0.0.0.0"]);
  const env = { NOISETILE_BIND: "0.0.0.0", NOISETILE_PORT: `${daemon.port}` };
  assert.equal(run(["health"], env).status, 0);
  daemon.process.kill("SIGSTOP");
  const frozen = run(["health"], env);
  daemon.process.kill("SIGCONT");
  assert.equal(frozen.status, 1);
  assert.match(frozen.stderr, /timed out/);
  await daemon.stop();
  assertRefused(["health"], 1, /refused/, env);
});

const hasIpv6 =
  fs.existsSync("/proc/net/if_inet6") && / lo$/m.test(fs.readFileSync("/proc/net/if_inet6"));

test("IPv6, alone or with IPv4", { skip: !hasIpv6 && "this machine has no ::1" }, async (t) => {
  const alone = await daemonFor(t, ["--bind", "[::1]"]);
  assert.ok((await alone.json("/tile.json")).tiles[0].startsWith(`http://[::1]:${alone.port}/`));
  assert.equal(run(["health", "--bind", "::1", "--port", `${alone.port}`]).status, 0);
  const both = await daemonFor(t, ["--bind", "::"]);
  for (const host of ["127.0.0.1", "[::1]"]) {
    assert.equal((await request(`http://${host}:${both.port}`, "/health")).status, 200);
  }
});
