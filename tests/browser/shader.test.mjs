// Shaders from /shader, run in WebGL 2 against the tiles of the same parameters.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { picker } from "../support/grid.mjs";
import { SMALL, countColours, newTab } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";
import { withServerAndBrowser } from "./suite.mjs";

const SIZE = 64;
const TYPES = ["value", "perlin", "simplex", "cellular"];

/** Runs in the page. The three numbers of each pixel of a tile. */
function drawTile({ source, size, z, x, y, time }) {
  const gl = (window.gl ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
  gl.getExtension("EXT_color_buffer_float");
  const program = gl.createProgram();
  const stages = {
    VERTEX_SHADER: "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
    FRAGMENT_SHADER: `${source}
      uniform vec4 view;
      out vec4 land;
      void main() { land = vec4(noisetile((view.xy + gl_FragCoord.xy) * view.w, view.z, view.w), 0); }`,
  };
  for (const [stage, text] of Object.entries(stages)) {
    const shader = gl.createShader(gl[stage]);
    gl.shaderSource(shader, `#version 300 es\n${text}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(gl.getShaderInfoLog(shader));
    }
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform4f(gl.getUniformLocation(program, "view"), x * size, y * size, time, 2 ** -z / size);
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, size, size);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, size, size);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Float32Array(4 * size * size);
  gl.readPixels(0, 0, size, size, gl.RGBA, gl.FLOAT, pixels);
  return pixels;
}

/** Over 16 cases, each type meets each smoothing and each fractal. The rest is by chance. */
function caseOf(number, pick) {
  const repeat = pick(["none", "none", "none", "x", "xy"]);
  const noise = {
    type: TYPES[number % 4],
    smoothing: ["smoother", "smooth", "linear", "step"][(number >> 2) % 4],
    fractal: ["fbm", "ridged", "billow", "hybrid"][(number + (number >> 2) + (number >> 4)) % 4],
    cell: ["nearest", "edge", "id"][(number >> 2) % 3],
    seed: pick([0, 7, -3, 999999999999999, 12345]),
    octaves: pick(["auto", "auto", 1, 3, 5]),
    frequency: pick(repeat === "none" ? [0.7, 2.5, 4, 7.3, 8] : [1, 3, 4, 7, 8]),
    lacunarity: pick(repeat === "none" ? [1.7, 2, 2.2] : [2, 2, 2]),
    gain: pick([0.3, 0.45, 0.5]),
    gradients: pick(["unit", "unit", "varied"]),
    value_mix: pick([0, 0, 0, 0.3, 1]),
    warp: pick([0, 0, 0.4, 1, 0]),
    loop: pick([0, 0, 2, 5, 0]),
    repeat,
  };
  const z = pick([0, 0, 1, 2, 5, 8, 3]);
  const [x, y] = [0, 1].map(() => Math.floor(pick([-1.9, -0.6, 0, 0.4, 1.9]) * 2 ** z));
  return { noise, tile: { z, x, y, time: pick([0, 0, 0.375, -2.75, 1000.5]) } };
}

describe("a shader", () => {
  const shared = withServerAndBrowser();
  const floats = async (query) => {
    const body = await shared.daemon.body(`/tile?format=raw&depth=32&size=${SIZE}&${new URLSearchParams(query)}`);
    return new Float32Array(new Uint8Array(body).buffer);
  };

  it("gives the heights and slopes of tiles", async () => {
    const { page } = await newTab(shared.browser);
    const pick = picker(28);
    for (let number = 0; number < 32; number++) {
      const { noise, tile } = caseOf(number, pick);
      const source = String(await shared.daemon.body(`/shader?${new URLSearchParams(noise)}`));
      const drawn = await page.evaluate(drawTile, { source, size: SIZE, ...tile });
      const heights = await floats({ ...noise, ...tile });
      const slopes = await floats({ ...noise, ...tile, layer: "gradient" });
      const steepest = slopes.reduce((most, slope) => Math.max(most, Math.abs(slope)), 1);
      const wrongHeights = heights.filter((h, i) => !(Math.abs(drawn[4 * i] - h) <= 1e-4)).length;
      const wrongSlopes = slopes.filter((s, i) => !(Math.abs(drawn[2 * (i & ~1) + 1 + (i & 1)] - s) <= 0.01 * steepest)).length;
      // Rounding may put a pixel on the other side of a cliff or a crease.
      const hasCliffs = noise.smoothing === "step" || (noise.type === "cellular" && noise.cell === "id");
      const where = `of ${new URLSearchParams({ ...noise, ...tile })}`;
      assert.ok(wrongHeights <= (hasCliffs ? heights.length / 100 : 0), `${wrongHeights} heights ${where}`);
      assert.ok(wrongSlopes <= slopes.length / 100, `${wrongSlopes} slopes ${where}`);
    }
  });

  it("draws the manual's hills in three.js", async (t) => {
    const [recipe] = recipesUnder("In WebGL", shared.daemon.url, "docs/shaders.md");
    const site = await serveScript(`${recipe}\nwindow.shown = { redraw: draw };`);
    t.after(site.stop);
    const { page, errors } = await newTab(shared.browser);
    await page.goto(site.url);
    await page.waitForFunction(() => window.shown);
    assert.ok((await countColours(page)) > 100);
    assert.deepEqual(errors, []);
  });

  it("is on offer for plain noise, with the page's parameters", async (t) => {
    const { button, snippet } = await shared.open(t, "/?type=simplex&seed=7&layer=relief#3/10/20", SMALL);
    await button("Use this terrain").click();
    const urls = (await snippet("Shader").textContent()).match(/http[^']+/g);
    const [glsl, godot] = await Promise.all(urls.map(async (url) => (await fetch(url)).text()));
    assert.equal(glsl, String(await shared.daemon.body("/shader?type=simplex&seed=7")));
    assert.match(godot, /seed=7.*shader_type spatial/s);
  });
});
