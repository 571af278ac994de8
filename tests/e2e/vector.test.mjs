// Vector tiles, read by @mapbox/vector-tile and by GDAL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";

import { run, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { EXTENT, STEP, contains, crossings, decodeTile, getTile, isWellInside, ogr, segmentsOf } from "../support/vector.mjs";

const WHITE_NOISE = "type=value&frequency=500&octaves=1&width=100&elevation=-1000,1000";

let daemon;
before(async () => (daemon = await startDaemon()));
after(() => daemon.stop());

/** The metres at a point of a tile, between its four nearest pixels. */
async function elevationsOf(tile, query) {
  const target = `/tile?${query}&${new URLSearchParams(tile)}`;
  const [low, high] = (await daemon.json(target.replace("tile", "meta"))).parameters.elevation;
  const raw = await daemon.body(`${target}&format=raw&depth=32`);
  const pixel = (x, y) => low + (high - low) * raw.readFloatLE(4 * (256 * y + x));
  return ({ x, y }) => {
    const [u, v] = [x / STEP - 0.5, y / STEP - 0.5];
    const inRow = (row) => pixel(Math.floor(u), row) * (1 - (u % 1)) + pixel(Math.ceil(u), row) * (u % 1);
    return inRow(Math.floor(v)) * (1 - (v % 1)) + inRow(Math.ceil(v)) * (v % 1);
  };
}

for (const query of ["seed=3&frequency=20", "world=earth"]) {
  const tile = { z: 2, x: 1, y: 1 };

  test(`contours lie at their elevation, with higher ground on the right: ${query}`, async () => {
    const [{ contour }, metresAt] = [await getTile(daemon, tile, query), await elevationsOf(tile, query)];
    const interval = contour[1].elevation - contour[0].elevation;
    assert.ok(contour.length >= 5 && /^[125]0*$/.test(interval), `${interval}`);
    for (const { elevation, index, paths } of contour) {
      assert.equal(index, elevation % (5 * interval) === 0);
      for (const [a, b] of paths.flatMap(segmentsOf).filter(([a]) => isWellInside(a))) {
        // A vertex lies between two pixels of a row or of a column.
        const across = (a.x - STEP / 2) % STEP === 0 ? { x: 0, y: 1 } : { x: 1, y: 0 };
        const side = Math.sign((b.x - a.x) * across.y - (b.y - a.y) * across.x);
        const [left, right] = [-side, side].map((way) =>
          metresAt({ x: a.x + way * across.x, y: a.y + way * across.y }),
        );
        assert.ok(left < elevation + 0.01 && right > elevation - 0.01, `${left} ${elevation} ${right}`);
      }
    }
  });

  test(`the sea covers what lies below 0, and peaks have their heights: ${query}`, async () => {
    const [{ water, peak }, metresAt] = [await getTile(daemon, tile, query), await elevationsOf(tile, query)];
    const pixels = Array.from({ length: 500 }, (_, i) => ({
      x: (((i * 97) % 256) + 0.5) * STEP,
      y: ((i >> 1) + 0.5) * STEP,
    }));
    const isWet = pixels.map((pixel) => water.some((polygon) => contains(polygon, pixel)));
    const wrong = pixels.filter((pixel, i) => isWet[i] !== metresAt(pixel) < 0);
    assert.ok(isWet.includes(true) && isWet.includes(false) && peak.length > 3);
    assert.ok(wrong.length <= 5, `${wrong.length}`); // specks are left out
    for (const { name, elevation, paths } of peak) {
      const above = elevation - metresAt(paths[0][0]); // a named peak has its true summit's height
      assert.ok(above >= -0.5 && (name !== undefined || above <= 0.5), `${name}: ${above}`);
    }
  });
}

test("contours and shores join exactly across tiles, and across 180°", async () => {
  const query = "surface=sphere&frequency=20";
  const at = (x, y) => getTile(daemon, { z: 2, x, y }, query);
  const [tile, east, south] = await Promise.all([at(3, 1), at(0, 1), at(3, 2)]);
  for (const [axis, next] of [["x", east], ["y", south]]) {
    for (const [layer, labelOf] of [["contour", (f) => f.elevation], ["water", (f) => f.class]]) {
      const leaving = crossings(tile[layer], axis, EXTENT, labelOf);
      assert.ok(leaving.length > 0);
      assert.deepEqual(leaving, crossings(next[layer], axis, 0, labelOf));
    }
  }
});

test("GDAL finds every polygon valid and every contour simple, even in white noise", async (t) => {
  const path = join(scratchFolder(t), "1-0-0.pbf");
  for (const query of ["world=earth", "world=terra", "gain=0.9&type=cellular", "type=value&smoothing=step&frequency=70&octaves=1", WHITE_NOISE]) {
    const bytes = await daemon.body(`/tiles/1/0/0.mvt?${query}`);
    fs.writeFileSync(path, bytes);
    const { water, contour } = decodeTile(bytes);
    const sql = `SELECT (SELECT sum(ST_IsValid(geometry)) FROM water) AS valid,
                        (SELECT sum(ST_IsSimple(geometry)) FROM contour) AS simple`;
    assert.deepEqual(ogr(path, sql), [water.length, contour.length], query);
    assert.ok(bytes.length < 2 ** 20);
  }
});

test("ground that is too steep for every contour keeps index contours alone", async () => {
  const { contour } = await getTile(daemon, { z: 1, x: 0, y: 0 }, WHITE_NOISE);
  assert.ok(contour.length > 0 && contour.every(({ index }) => index));
});

test("level ground gives an empty tile, and level sea one polygon", async () => {
  const level = "/tiles/0/0/0.mvt?frequency=1e6";
  assert.equal((await daemon.body(`${level}&elevation=1,2.1`)).length, 0);
  const layers = decodeTile(await daemon.body(`${level}&elevation=-2.1,-1`));
  assert.deepEqual([Object.keys(layers), layers.water.length], [["water"], 1]);
});

test("a tile is gzipped for those who accept that, and each form is cached", async () => {
  const get = (target, coding) => daemon.get(target, { headers: { "Accept-Encoding": coding } });
  const plain = await get("/tiles/3/1/2.mvt?seed=11", "identity");
  const packed = await get("/tiles/3/1/2.mvt?seed=11", "gzip, br");
  assert.deepEqual(gunzipSync(packed.body), plain.body);
  assert.notEqual(plain.headers.etag, packed.headers.etag);
  for (const [first, coding] of [[plain, undefined], [packed, "gzip"]]) {
    const { headers, body } = await get("/tile?layer=vector&z=3&x=1&y=2&seed=11", coding ?? "br");
    assert.deepEqual(
      [headers["content-type"], headers["content-encoding"], headers.vary, headers["x-cache"], body],
      ["application/vnd.mapbox-vector-tile", coding, "Accept-Encoding", "HIT", first.body],
    );
  }
});

test("what does not go with vector tiles is refused, and named", async () => {
  const refused = {
    "/tiles/0/0/0.mvt?layer=relief": "layer",
    "/tiles/0/0/0.png?layer=vector": "layer",
    "/tiles/0/0/0.mvt?format=png": "format",
    "/tile?layer=vector&format=raw": "format",
    "/tiles/0/0/0.mvt?size=512": "size",
    "/tiles/0/0/0.mvt?edge=shared": "edge",
    "/tiles/0/0/0.mvt?detail=3": "detail",
    "/meta?format=mvt": "format",
    "/style.json?layer=vector": "layer",
    "/gdal.xml?format=mvt": "format",
  };
  for (const [target, parameter] of Object.entries(refused)) {
    const reply = await daemon.get(target);
    assert.deepEqual([reply.status, reply.json().parameter], [400, parameter], target);
  }
  assert.match(run(["render", "format=mvt"]).stderr, /noisetile export/);
});

test("TileJSON names the tiles, and their layers and fields", async () => {
  const { tiles, vector_layers, tileSize } = await daemon.json("/tile.json?world=terra&format=mvt");
  const [peak] = (await daemon.json("/gazetteer?world=terra&kind=peak&limit=1&bbox=-80,10,-60,30")).features;
  const { at } = await daemon.json(`/point?world=terra&place=${peak.geometry.coordinates}&z=0`);
  const url = new URL(tiles[0].replace("{z}/{x}/{y}", [3, ...at.map((u) => Math.floor(8 * u))].join("/")));
  const found = Object.entries(decodeTile(await daemon.body(url.pathname + url.search)));
  const typesOf = (features) =>
    Object.fromEntries(
      Object.entries(Object.assign({}, ...features))
        .filter(([name]) => name !== "paths")
        .map(([name, value]) => [name, value.constructor.name]),
    );
  const ofFeatures = ["road", "site"];
  assert.deepEqual(
    vector_layers.filter(({ id }) => !ofFeatures.includes(id)).map(({ id, fields }) => [id, fields]),
    found.map(([id, features]) => [id, typesOf(features)]),
  );
  assert.equal(tileSize, undefined);
});

test("exports hold the server's tiles: plain in a folder, and gzipped in MBTiles", async (t) => {
  const [folder, archive] = ["tiles/", "tiles.mbtiles"].map((name) => join(scratchFolder(t), name));
  const exportTo = (path) => run(["export", `${daemon.url}/tiles/{z}/{x}/{y}.mvt?seed=5`, "--zoom", "0-1", "-o", path]);
  const served = await daemon.body("/tiles/1/0/1.mvt?seed=5");

  assert.equal(exportTo(folder).status, 0);
  const file = join(folder, "1/0/1.mvt");
  fs.truncateSync(file, served.length - 1);
  const resumed = exportTo(folder);
  assert.match(resumed.stdout + resumed.stderr, /1 new, 4 there already/);
  assert.deepEqual(fs.readFileSync(file), served);

  assert.equal(exportTo(archive).status, 0);
  const select = (sql) => execFileSync("sqlite3", [archive, sql], { encoding: "utf8" }).trim();
  const hex = select("SELECT hex(tile_data) FROM tiles WHERE zoom_level = 1 AND tile_column = 0 AND tile_row = 0");
  assert.deepEqual(gunzipSync(Buffer.from(hex, "hex")), served);
  assert.deepEqual(
    JSON.parse(select("SELECT value FROM metadata WHERE name = 'json'")).vector_layers,
    JSON.parse(fs.readFileSync(join(folder, "tile.json"))).vector_layers,
  );
  assert.ok(ogr(archive, "SELECT count(*) AS count FROM contour")[0] > 10);
});
