// A projection for the plane. It puts each place where Mercator does, but a metre has one size all
// over it. In Mercator, a pan from a small island's middle to its shore makes it five times as tall.

import { addProjection } from "./maplibre-gl.mjs";
import { EQUATOR_METRES, placeAt, positionOf } from "./mercator.js";

export const PLANE = "noisetile:plane";

addProjection({
  name: PLANE,
  projection: {
    forward: ([lon, lat]) =>
      [lon / 360 + 0.5, -positionOf({ lon, lat }).v].map((at) => at * EQUATOR_METRES),
    inverse([x, y]) {
      const { lon, lat } = placeAt({ u: x / EQUATOR_METRES, v: -y / EQUATOR_METRES });
      return [lon, lat];
    },
  },
  tileMatrixSet: { origin: [0, 0], extentAtZoom0: EQUATOR_METRES },
});
