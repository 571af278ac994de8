// Vector tiles, as @mapbox/vector-tile reads them.
import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";

export const EXTENT = 4096;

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

/** By the even-odd rule, so a polygon's holes count. */
export function contains({ paths }, { x, y }) {
  const crossesRay = ([a, b]) =>
    a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
  return paths.flatMap(segmentsOf).filter(crossesRay).length % 2 === 1;
}
