// Runs the program that stages.c makes, on the server's core.
import { execFileSync } from "node:child_process";
import { ON_SERVER_CORE } from "./http.mjs";

const PROGRAM = process.env.STAGES ?? "build/tests/bench/stages";
const OF_A_TILE = ["stb_perlin", "libpng", "perlin", "rounding", "png"];

/** Microseconds, by instruction set and then by stage. */
export function timeStages(...only) {
  const [command, ...rest] = [...ON_SERVER_CORE, PROGRAM, ...only];
  const times = {};
  for (const line of execFileSync(command, rest, { encoding: "utf8" }).trim().split("\n")) {
    const [isa, stage, microseconds] = line.split(" ");
    (times[isa] ??= {})[stage] = Number(microseconds);
  }
  return times;
}

/**
 * A shared machine's speed can change by half within a minute. So this times a tile's stages just
 * before and after `measure`, and adds their means to its result, with its `speedup` over the baseline.
 */
export async function beside(isa, measure) {
  const before = timeStages(isa, ...OF_A_TILE)[isa];
  const result = await measure();
  const after = timeStages(isa, ...OF_A_TILE)[isa];
  const means = Object.fromEntries(OF_A_TILE.map((stage) => [stage, (before[stage] + after[stage]) / 2]));
  const baseline = means.stb_perlin + means.libpng;
  return { ...result, ...means, baseline, speedup: baseline / result.cpu };
}
