// Vector tiles, as @mapbox/vector-tile and GDAL read them.
import { execFileSync } from "node:child_process";

import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";

export const EXTENT = 4096;

/** A pixel of the same tile as an image. */
export const STEP = EXTENT / 256;

/** Each layer's features: their properties, and `paths`, which are lists of { x, y }. */
export function decodeTile(bytes) {
  const featuresOf = (layer) =>
    Array.from({ length: layer.length }, (_, i) => layer.feature(i)).map((feature) => ({
      ...feature.properties,
      paths: feature.loadGeometry(),
    }));
  const { layers } = new VectorTile(new PbfReader(bytes));
  return Object.fromEntries(Object.entries(layers).map(([name, layer]) => [name, featuresOf(layer)]));
}

export async function getTile(daemon, { z, x, y }, query) {
  const layers = decodeTile(await daemon.body(`/tiles/${z}/${x}/${y}.mvt?${query}`));
  return { waterway: [], water: [], contour: [], peak: [], ...layers };
}

export const segmentsOf = (path) => path.slice(1).map((to, i) => [path[i], to]);

export const lengthOf = (path) => segmentsOf(path).reduce((sum, [a, b]) => sum + a.dist(b), 0);

export const isWellInside = ({ x, y }) => Math.min(x, y, EXTENT - x, EXTENT - y) > STEP;

/** By the even-odd rule, so a polygon's holes count. */
export function contains({ paths }, { x, y }) {
  let isInside = false;
  for (const path of paths) {
    for (let i = 1; i < path.length; i++) {
      const a = path[i - 1];
      const b = path[i];
      isInside ^= a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
    }
  }
  return Boolean(isInside);
}

/** Where lines cross the line `axis` = `at` within the tile, with what `labelOf` says of each. */
export function crossings(features, axis, at, labelOf) {
  const other = axis === "x" ? "y" : "x";
  const found = features.flatMap((feature) =>
    feature.paths
      .flatMap(segmentsOf)
      .filter(([a, b]) => a[axis] < at !== b[axis] < at)
      .map(([a, b]) => a[other] + ((at - a[axis]) / (b[axis] - a[axis])) * (b[other] - a[other]))
      .filter((position) => position >= 0 && position <= EXTENT)
      .map((position) => `${labelOf(feature)} at ${position}`),
  );
  return found.sort();
}

/** The numbers in the first row that GDAL selects. */
export function ogr(path, sql) {
  const args = ["-f", "CSV", "/vsistdout/", path, "-oo", "CLIP=NO", "-dialect", "SQLite", "-sql", sql];
  const rows = execFileSync("ogr2ogr", args, { encoding: "utf8" }).trim().split("\n");
  return rows[1].replaceAll('"', "").split(",").map(Number);
}
