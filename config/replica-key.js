// For nginx's njs: what a request's replica is chosen by. Tiles of one piece of ground need the same
// sheets of rivers, so they get one key, and only one replica builds those.

/** The pieces are the tiles of this zoom. Finer ones would share the load more evenly, and build more twice. */
const ZOOM = 3;

/**
 * @param {{uri: string, args: Record<string, string>, variables: Record<string, string>}} request
 * @returns {string}
 */
function keyOf(request) {
  const args = request.args;
  if (!args.world) {
    return request.variables.request_uri; // plain noise shares nothing
  }
  const path = request.uri.match(/^\/(tiles|cesium)\/(-?\d+)\/(-?\d+)\/(-?\d+)/);
  const tile = (path ? path.slice(2) : [args.z, args.x, args.y]).map(Number);
  // Coarser tiles, and requests that name no tile, have one home for each terrain.
  const piece = tile[0] >= ZOOM ? tile.slice(1).map((index) => Math.floor(index / 2 ** (tile[0] - ZOOM))) : [];
  return [args.world, Number(args.seed || 0), args.knobs].concat(piece).join(" ");
}

export default { keyOf };
