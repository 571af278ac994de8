// Shaders in Khronos's reference compiler, and in Godot. It needs a display.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { run } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { mean } from "../support/grid.mjs";

const SIZE = 128;
const NOISES = [
  "type=value octaves=1 seed=-999999999999999",
  "type=perlin gradients=varied value_mix=0.3 fractal=hybrid warp=0.5 octaves=3",
  "type=simplex fractal=ridged repeat=xy loop=3 octaves=2 seed=7",
  "type=cellular cell=edge fractal=billow octaves=2",
].map((words) => words.split(" "));

function correlation(a, b) {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  });
  const dot = (p, q) => mean(p.map((value, i) => value * q[i]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

test("glslangValidator passes them as vertex and as fragment shaders", () => {
  const extremes = [["lacunarity=1.5", "frequency=0.001"], ["octaves=32", "frequency=1", "lacunarity=2", "gain=0"]];
  for (const noise of [[], ...NOISES, ...extremes]) {
    const source = run(["shader", ...noise]).stdout;
    const input = `#version 300 es\n${source}\nout vec3 land;\nvoid main() { land = noisetile(vec2(0), 1.0, 0.0); }`;
    for (const stage of ["vert", "frag"]) {
      const { status, stdout } = spawnSync("glslangValidator", ["--stdin", "-S", stage], { input, encoding: "utf8" });
      assert.equal(status, 0, `${noise}: ${stdout}`);
    }
  }
});

test("Godot lifts and lights a mesh as the tile has it", (t) => {
  const folder = scratchFolder(t);
  fs.copyFileSync("tests/shader/look-down.gd", path.join(folder, "look-down.gd"));
  fs.writeFileSync(path.join(folder, "project.godot"), `[display]\nwindow/size/width=${SIZE}\nwindow/size/height=${SIZE}\n`);
  for (const noise of NOISES) {
    assert.equal(run(["shader", ...noise, "-o", path.join(folder, "noise.gdshader")]).status, 0);
    const godot = spawnSync("godot3", ["--audio-driver", "Dummy", "-s", "look-down.gd"], { cwd: folder, encoding: "utf8", timeout: 60_000, env: { ...process.env, HOME: folder } });
    assert.doesNotMatch(godot.stdout + godot.stderr, /SHADER ERROR|compilation failed/i);
    const picture = fs.readFileSync(path.join(folder, "picture.raw"));
    const [heights, normals] = ["height", "normal"].map((layer) => {
      const { stdout } = run(["render", ...noise, `layer=${layer}`, `size=${SIZE}`, "bump=0.1", "format=raw", "depth=32", "-o", "-"], {}, "buffer");
      return new Float32Array(new Uint8Array(stdout).buffer);
    });
    const pixels = [...heights.keys()];
    const isSeen = (i) => picture[3 * i + 2] < 250;
    assert.ok(mean(pixels.map((i) => isSeen(i) === heights[i] > 0.5)) > 0.98, `${noise}`);
    const seen = pixels.filter(isSeen);
    const sunlight = (i) => Math.max(0, 0.5 * (normals[3 * i + 1] - normals[3 * i]) + Math.SQRT1_2 * normals[3 * i + 2]);
    assert.ok(correlation(seen.map((i) => (picture[3 * i + 1] / 255) ** 2.2), seen.map(sunlight)) > 0.95, `${noise}`);
  }
});
