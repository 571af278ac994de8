// Installs the library, and uses it as another project would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { recipesUnder } from "../browser/recipes.mjs";
import { daemonFor, run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { assertAllNear } from "../support/near.mjs";

const BUILD = process.env.BUILD ?? "build";
const CLIENT = path.resolve("tests/library/client/client.c");
const STRICT = "-Wall -Wextra -Wconversion -pedantic -Werror";
const ISLE = ["docs/examples/isle.json", "docs/examples/sketch.png"].map((file) => path.resolve(file));

// The client runs in a locale with a decimal comma, and with no more stack than the manual asks for.
const TURKISH = { LOCPATH: path.resolve(BUILD, "tests/locale"), LC_ALL: "tr_TR" };

test("the installed library", async (t) => {
  const cwd = scratchFolder(t);
  execFileSync("make", ["-s", "install-library", `BUILD=${BUILD}`, `PREFIX=${cwd}`]);
  const env = { ...process.env, PKG_CONFIG_PATH: `${cwd}/lib/pkgconfig`, LD_LIBRARY_PATH: `${cwd}/lib` };
  const shell = (command, input) => execFileSync("sh", ["-ec", command], { cwd, env, input, encoding: "utf8" });
  const words = (command) => shell(command).trim().split(/\s+/);
  const daemon = await daemonFor(t, ["--worlds", "docs/examples"]);

  const [program, shared, linkedIn] = recipesUnder("From C", "", "docs/library.md");
  shell(`cc -std=c99 ${STRICT} '${CLIENT}' $(pkg-config --cflags --libs noisetile) -o c-client`);
  shell(`c++ -std=c++98 ${STRICT} -x c++ '${CLIENT}' $(pkg-config --cflags --libs noisetile) -o c++-client`);
  const ask = (call, terrain, query, input, client = "./c-client") => {
    const files = terrain.startsWith("world=isle") ? [...ISLE, "sketch.png"] : [];
    const args = ["-c", 'ulimit -s 256 && exec "$0" "$@"', client, call, terrain, query, ...files];
    return execFileSync("sh", args, { cwd, env: { ...env, ...TURKISH }, input, maxBuffer: 1 << 26 });
  };

  await t.test("shows the header's names alone, and brings little with it", () => {
    const declared = fs.readFileSync("include/noisetile.h", "utf8").match(/noisetile_\w+(?=\()/g).sort();
    for (const file of ["-D lib/libnoisetile.so", "lib/libnoisetile.a"]) {
      assert.deepEqual(words(`nm -j -g --defined-only ${file}`).filter((name) => !name.endsWith(":")).sort(), declared);
    }
    assert.match(shell("objdump -p lib/libnoisetile.so"), /SONAME +libnoisetile\.so\.1\n/);
    assert.doesNotMatch(shell("ldd lib/libnoisetile.so"), /microhttpd|sqlite/);
    const imported = words("nm -j -D -u lib/libnoisetile.so").map((name) => name.split("@")[0]);
    assert.ok(imported.includes("malloc"));
    const barred = /^(pthread_create|_?exit|(__)?v?[fd]?printf(_chk)?|f?puts|f?write|stdout|stderr|getenv|setlocale)$/;
    assert.deepEqual(imported.filter((name) => barred.test(name)), []);
    assert.ok(run(["--version"]).stdout.includes(words("pkg-config --modversion noisetile")[0]));
  });

  await t.test("gives the server's pixels and files, in every layer", async () => {
    const layers = (await daemon.json("/openapi.json")).components.parameters.layer.schema.enum;
    for (const [terrain, query] of [
      ...layers
        .filter((layer) => layer !== "vector")
        .map((layer) => ["world=terra&seed=7", `layer=${layer}&channels=flow,water&z=1&x=1&size=70`]),
      ["world=tellus", "center=20.5,30&extent=9e5&size=70x131&depth=32"],
      ["world=moon", "face=py&layer=normal&size=33&edge=shared"],
      ["type=simplex&warp=0.5&gain=0.55", "z=-2&x=-1&time=1.5&depth=32"],
      ["world=isle", "layer=channels&channels=rock,forest&depth=32&size=100"],
    ]) {
      assert.ok(ask("fill", terrain, query).equals(await daemon.body(`/tile?${terrain}&${query}&format=raw`)), query);
    }
    for (const query of ["layer=relief&z=1", "layer=vector&z=1", "format=glb&size=33"]) {
      const file = ask("encode", "world=haven", query, "", "./c++-client");
      assert.ok(file.length > 1000 && file.equals(await daemon.body(`/tile?world=haven&${query}`)), query);
    }
  });

  await t.test("gives the server's places", async () => {
    for (const [terrain, query, reach] of [
      ["world=terra", "detail=2&channels=flow", [180, 90]],
      ["world=isle&seed=3", "channels=rock", [8192, 8192]],
      ["type=cellular&width=1000.5", "", [1e5, 1e5]],
    ]) {
      const count = 5000;
      const coordinates = Array.from({ length: count }, (_, i) => reach.map((most, axis) => most * Math.sin(i * (axis + 1.3))));
      const body = JSON.stringify({ type: "MultiPoint", coordinates });
      const { elevation, slope, channels = {} } = await daemon.json(`/points?${terrain}&${query}`, { method: "POST", body });
      const found = [...new Float64Array(Uint8Array.from(ask("sample", terrain, query, Float64Array.from(coordinates.flat()))).buffer)];
      assert.deepEqual(found.slice(0, count), elevation);
      assert.deepEqual(found.slice(3 * count), Object.values(channels).flat());
      const degrees = (_, i) => (Math.atan(Math.hypot(found[count + 2 * i], found[count + 2 * i + 1])) * 180) / Math.PI;
      assertAllNear(slope.map(degrees), slope, 1e-12);
    }
  });

  await t.test("gives the server's documents", async () => {
    for (const [route, terrain, query] of [
      ["/gazetteer", "world=isle&layer=elevation", "q=I&limit=3"],
      ["/point", "world=haven", "place=3000.5,3000"],
      ["/meta", "world=moon", "size=8"],
      ["/shader", "type=simplex&gain=0.4", "gain=0.45&language=godot"],
    ]) {
      const merged = new URLSearchParams(Object.fromEntries(new URLSearchParams(`${terrain}&${query}`)));
      assert.equal(String(ask(route, terrain, query)), String(await daemon.body(`${route}?${merged}`)));
    }
    assert.throws(() => ask("/gazeteer", "", ""), /did you mean "\/gazetteer"/);
    assert.throws(() => ask("/meta", "world=moon", "world=earth"), /keeps the world/);
  });

  await t.test("runs the manual's C program, linked in either way", async () => {
    fs.writeFileSync(`${cwd}/hill.c`, program);
    const { elevation } = await daemon.json("/points?world=haven&seed=7&detail=2&path=3600,4800");
    const chunk = await daemon.body("/tile?world=haven&seed=7&detail=2&layer=elevation&size=129&edge=shared&z=3&x=3&y=4&format=raw");
    for (const [command, needsIt] of [[shared, true], [linkedIn, false]]) {
      shell(command.replace("cc ", `cc -std=c99 ${STRICT} `));
      assertAllNear(shell("./hill").match(/-?\d+\.\d+/g).slice(0, 2).map(Number), [chunk.readFloatLE(4 * (64 * 129 + 64)), elevation[0]], 0.0501);
      assert.equal(shell("objdump -p hill").includes("libnoisetile"), needsIt);
    }
  });

  await t.test("runs the manual's Python", async () => {
    const [script] = recipesUnder("From Python", "", "docs/library.md");
    const { elevation } = await daemon.json("/meta?world=moon&projection=geographic&size=720");
    assertAllNear(shell("/usr/bin/python3", script).match(/-?[\d.]+/g).map(Number), [360, 720, elevation.min, elevation.max], 0.01);
    assert.throws(() => shell("/usr/bin/python3 2>&1", script.replace("=moon", "=mon")), ({ stdout }) => /did you mean "moon"/.test(stdout));
  });
});
