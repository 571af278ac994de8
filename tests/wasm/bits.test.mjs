// The module answers with the program's bytes.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { daemonFor } from "../support/daemon.mjs";
import { filesIn, importInstalled } from "./installed.mjs";

const WORLDS = "tests/e2e/worlds";

/** Between them, these have every kind of node, layer and format, and every built-in world. */
const PINNED = fs.readFileSync("tests/e2e/pins.txt", "utf8").match(/^\/\S+/gm);

const DOCUMENTS = [
  "/worlds",
  "/world.schema.json",
  "/meta?world=haven&z=2&x=1&y=1",
  "/tile.json?world=terra&layer=terrarium",
  "/style.json?world=earth",
  "/atlas.json?world=haven",
  "/gazetteer?world=haven",
  "/shader?type=simplex&warp=1",
  "/scatter?world=haven&center=3600,4800&extent=200",
  "/tiles/1/0/1@2x.png?world=haven&layer=satellite&seed=3",
  "/tiles/0/0/0.png?world=terra&knobs=sea_level:-300,warmth:4&layer=satellite",
];

/** These fields of /point and /points pass through the C library's functions, so they only come close. */
const INEXACT = ["slope", "place", "distance"];

function isAlike(target, ...bodies) {
  if (!target.startsWith("/point")) {
    return bodies[0].equals(bodies[1]);
  }
  const numbers = [[], []];
  const [native, own] = bodies.map((body, i) =>
    JSON.parse(body, (key, value) => (INEXACT.includes(key) ? numbers[i].push(...[value].flat(2)) : value)),
  );
  return isDeepStrictEqual(native, own) && numbers[0].every((x, i) => Math.abs(x - numbers[1][i]) <= 1e-6 * Math.abs(x));
}

test("every pinned URL and every document has the same bytes", async (t) => {
  const daemon = await daemonFor(t, ["--worlds", WORLDS]);
  const { compile } = await importInstalled("instance.js");
  const { openServer } = await importInstalled("local-server.js");
  const answer = await openServer({ module: await compile(), files: filesIn(WORLDS) });
  const different = [];
  assert.ok(PINNED.length > 300);
  for (const target of [...PINNED, ...DOCUMENTS]) {
    const native = daemon.body(target);
    await sleep(1); // lets the request go, so that the two work at once
    const own = Buffer.from(answer({ target, base: daemon.url }).body);
    if (!isAlike(target, await native, own)) {
      different.push(target);
    }
  }
  assert.deepEqual(different, []);
});
