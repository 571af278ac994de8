// /gazetteer, and the names in /point and in vector tiles.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { daemonFor, run, startDaemon } from "../support/daemon.mjs";
import { scratchFolder } from "../support/files.mjs";
import { gridsOf, highest, mean } from "../support/grid.mjs";
import { decodeTile } from "../support/vector.mjs";

let shared;
before(async () => (shared = await startDaemon()));
after(() => shared.stop());

const list = async (query, daemon = shared) => (await daemon.json(`/gazetteer?${query}`)).features;
const nameOf = ({ properties }) => properties.name;
const pointAt = (world, place, daemon = shared) => daemon.json(`/point?world=${world}&place=${place}`);

/** The properties of a layer's features, in the tile of a zoom that holds a place. */
async function drawnAt(world, place, z, layer, daemon = shared) {
  const { at } = await daemon.json(`/point?world=${world}&place=${place}&z=0`);
  const [x, y] = at.map((u) => Math.floor(u * 2 ** z));
  const tile = decodeTile(await daemon.body(`/tiles/${z}/${x}/${y}.mvt?world=${world}`));
  return (tile[layer] ?? []).map((own) => Object.fromEntries(Object.entries(own).filter(([key]) => key !== "paths")));
}

function encloses({ type, coordinates }, [x, y]) {
  const rings = type === "Polygon" ? coordinates : coordinates.flat();
  return rings.some((ring) => ring.slice(1).filter(([x1, y1], i) => {
    const [x0, y0] = ring[i];
    return y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0);
  }).length % 2 === 1);
}

const feature = (kind, name, type, coordinates, more) => ({ type: "Feature", properties: { kind, name, ...more }, geometry: { type, coordinates } });
const square = ([x, y], half) => [[[x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half], [x - half, y - half]]];

function serve(t, features, base = "haven") {
  const folder = scratchFolder(t);
  fs.writeFileSync(path.join(folder, "mine.json"), JSON.stringify({ version: 1, extends: base, features: { type: "FeatureCollection", features } }));
  return daemonFor(t, ["--worlds", folder]);
}

test("each kind is listed by size, with ids and names that never repeat", async () => {
  const ids = [];
  for (const [kind, size] of Object.entries({ continent: "area", island: "area", sea: "area", range: "area", lake: "area", river: "length" })) {
    const places = await list(`world=tellus&kind=${kind}&limit=5000`);
    const sizes = places.map(({ properties }) => properties[size]);
    assert.ok(places.length > 2, kind);
    assert.deepEqual(sizes, sizes.toSorted((a, b) => b - a), kind);
    assert.equal(new Set(places.map(nameOf)).size, places.length, kind);
    ids.push(...places.map(({ id }) => id));
  }
  assert.ok(ids.length > 2000 && new Set(ids).size === ids.length);
});

test("land and sea add up to the planet, and lie where they are said to", async () => {
  const places = (await Promise.all(["continent", "island", "sea"].map((kind) => list(`world=tellus&kind=${kind}&limit=5000`)))).flat();
  const total = places.reduce((sum, { properties }) => sum + properties.area, 0);
  assert.ok(Math.abs(total / 511e6 - 1) < 0.01, String(total));
  for (const { id, properties, geometry } of places.filter(({ properties }) => properties.area > 3e5)) {
    const { elevation } = await shared.json(`/point?world=tellus&place=${geometry.coordinates}&z=2`);
    assert.equal(elevation < 0, properties.kind === "sea", properties.name);
    assert.ok(encloses((await list(`world=tellus&id=${id}`))[0].geometry, geometry.coordinates), properties.name);
  }
});

test("a peak is the true summit, and has that height at every zoom", async () => {
  for (const [world, zooms, extent] of [["haven", [0, 2, 6], 250], ["earth", [3, 8, 14], 4000], ["terra", [7, 12], 4000]]) {
    const [{ id, properties, geometry }] = await list(`world=${world}&kind=peak&limit=1&${world === "terra" ? "bbox=-80,10,-60,30" : ""}`);
    assert.ok(Math.abs((await pointAt(world, geometry.coordinates)).elevation - properties.elevation) <= 0.51, world);
    const around = await shared.body(`/tile?world=${world}&center=${geometry.coordinates}&extent=${extent}&layer=elevation&format=raw&depth=32`);
    assert.ok(highest(new Float32Array(new Uint8Array(around).buffer)) < properties.elevation + 3, world);
    for (const z of zooms) {
      for (const layer of ["peak", "place"]) {
        const drawn = (await drawnAt(world, geometry.coordinates, z, layer)).filter((own) => own.id === id);
        assert.deepEqual(drawn.map(({ name, elevation }) => [name, elevation]), [[properties.name, properties.elevation]], `${world} ${z}`);
      }
    }
  }
});

test("on a small world, no peak is a shoulder or a twin; and flat ground has none", async (t) => {
  for (const world of ["haven", "haven&seed=1"]) {
    const peaks = await list(`world=${world}&kind=peak`);
    assert.ok(peaks.length > 1 && new Set(peaks.map(({ geometry }) => `${geometry.coordinates}`)).size === peaks.length);
    for (const { properties, geometry } of peaks) {
      const around = await shared.body(`/tile?world=${world}&center=${geometry.coordinates}&extent=180&size=64&layer=elevation&format=raw&depth=32`);
      assert.ok(highest(new Float32Array(new Uint8Array(around).buffer)) < properties.elevation + 1, `${world}: ${properties.name}`);
    }
  }
  const folder = scratchFolder(t);
  fs.writeFileSync(path.join(folder, "flat.json"), JSON.stringify({ version: 1, elevation: [0, 10], output: "n", nodes: { n: { add: [2, 3] } } }));
  assert.deepEqual(await list("world=flat&kind=peak", await daemonFor(t, ["--worlds", folder])), []);
});

test("a short list of peaks is the start of a long one, whose first is the highest ground", async () => {
  const all = await list("world=moon&kind=peak&limit=500");
  assert.deepEqual(await list("world=moon&kind=peak&limit=4"), all.slice(0, 4));
  const [island] = await list("world=haven&kind=peak");
  assert.ok(highest((await gridsOf(shared, "world=haven", ["terrain"], 1024))[0]) < island.properties.elevation + 1);
});

test("a river runs downhill through its own basin, under its name at any zoom", async () => {
  for (const [world, zooms] of [["tellus", [3, 7, 12]], ["haven", [1, 4]]]) {
    const [{ id, properties }] = await list(`world=${world}&kind=river&limit=1`);
    const [course, basin] = await list(`world=${world}&id=${id}`);
    const line = course.geometry.coordinates;
    const stops = [0.1, 0.35, 0.6, 0.85].map((share) => line[Math.floor(share * line.length)]);
    const points = await Promise.all(stops.map((place) => pointAt(world, place)));
    assert.deepEqual(points.map((point) => point.basin), stops.map(() => ({ id, name: properties.name })));
    assert.ok(points[0].elevation > points[3].elevation && stops.every((place) => encloses(basin.geometry, place)));
    for (const z of zooms) {
      const streams = await drawnAt(world, await onTheWater(world, stops[2]), z, "waterway");
      const own = streams.filter((stream) => stream.id === id);
      assert.ok(own.length > 0 && own.every(({ name }) => name === properties.name), `${world} ${z}`);
      assert.ok(z < 4 || streams.some((stream) => !("name" in stream) && !("id" in stream)));
    }
  }
});

/** A place on the greatest stream within a survey's cell of this one. */
async function onTheWater(world, [a, b]) {
  const [extent, steps] = world === "haven" ? [24, [1, 1]] : [20e3, [360 / 40075e3 / Math.cos((b * Math.PI) / 180), -360 / 40075e3]];
  const [flow] = await gridsOf(shared, `world=${world}&center=${a},${b}&extent=${extent}`, ["flow"], 128);
  const best = flow.indexOf(highest(flow));
  return [best % 128, Math.floor(best / 128)].map((pixel, axis) => [a, b][axis] + ((pixel - 63.5) / 128) * extent * steps[axis]);
}

test("the sea has no basin, and a world without a drain no such key", async () => {
  assert.equal((await pointAt("haven", "10,10")).basin, null);
  assert.ok(!("basin" in (await pointAt("earth", "10,10"))));
});

test("names are decent and easy to say, and more alike within a region than between two", async () => {
  const pairsOf = (places) => new Set(places.map(nameOf).flatMap((name) => [...name.toLowerCase()].map((letter, i, all) => letter + all[i + 1])));
  const likeness = (a, b) => [...a].filter((pair) => b.has(pair)).length / new Set([...a, ...b]).size;
  const rivers = await list("world=tellus&kind=river&limit=5000");
  const near = ([lon, lat]) => rivers.toSorted((a, b) => [a, b].map(({ geometry }) => Math.hypot(geometry.coordinates[0] - lon, geometry.coordinates[1] - lat)).reduce((x, y) => x - y)).slice(0, 40);
  const [within, between] = [[], []];
  const regions = (await list("world=tellus&kind=continent")).map(({ geometry }) => near(geometry.coordinates));
  regions.forEach((own, i) => {
    const [half, otherHalf, abroad] = [own.slice(0, 20), own.slice(20), regions.at(i - 1).slice(20)].map(pairsOf);
    within.push(likeness(half, otherHalf));
    between.push(likeness(half, abroad));
  });
  assert.ok(mean(within) > 2 * mean(between), `${within} and ${between}`);

  const others = await Promise.all([1, 2, 3].map((seed) => list(`world=islands&seed=${seed}&kind=island&limit=1000`)));
  for (const name of [...rivers, ...others.flat()].map(nameOf)) {
    assert.match(name, /^[A-Z][a-z]{2,9}$/);
    assert.doesNotMatch(name, /[^aeiouy]{4}|[aeiouy]{3}|tit|ass|cum|nig|sex/i);
  }
});

test("q, bbox, center and id choose among them", async () => {
  const all = await list("world=tellus&kind=island&limit=5000");
  const found = await list(`world=tellus&kind=island&q=${nameOf(all[3]).slice(1).toUpperCase()}`);
  assert.ok(found.some(({ id }) => id === all[3].id) && found.length < 5);
  const shortest = (await list("world=tellus&kind=river&limit=5000")).map(nameOf).sort((a, b) => a.length - b.length).slice(0, 9);
  for (const name of shortest) {
    assert.deepEqual((await list(`world=tellus&kind=river&limit=1&q=${name.toLowerCase()}`)).map(nameOf), [name]);
  }
  const across = await list("world=tellus&kind=sea&bbox=175,-20,-175,20");
  assert.ok(across.length > 0 && across.every(({ bbox }) => bbox[0] < -175 || bbox[2] > 175));
  const near = await list("world=haven&kind=river&center=2000,2000&extent=1000");
  assert.ok(near.length > 0 && near.every(({ bbox }) => bbox[0] <= 2500 && bbox[1] <= 2500 && bbox[2] >= 1500 && bbox[3] >= 1500));
  assert.deepEqual(await list("world=haven&id=1&q=%ff"), []);
  assert.deepEqual((await list("world=moon&limit=5000")).map(({ properties }) => properties.kind).filter((kind) => kind !== "range" && kind !== "peak"), []);
});

test("bad requests name their cause", async () => {
  const refusals = { "": "world", "world=haven&kind=town": "kind", "world=haven&limit=0": "limit", "world=haven&bbox=0,5,9,1": "bbox", "world=haven&center=1,1": "center", "world=haven&lon=3": "lon" };
  for (const [query, parameter] of Object.entries(refusals)) {
    const { status, body } = await shared.get(`/gazetteer?${query}`);
    assert.deepEqual([status, JSON.parse(body).parameter], [400, parameter], query);
  }
});

test("the command line writes the server's list, on another instruction set", async (t) => {
  const file = path.join(scratchFolder(t), "places.geojson");
  assert.equal(run(["gazetteer", "world=haven", "limit=5000", "--isa", "baseline", "-o", file]).status, 0);
  assert.deepEqual(JSON.parse(fs.readFileSync(file)).features, await list("world=haven&limit=5000"));
  assert.match(run(["gazetteer", "world=mine"]).stderr, /--worlds/);
});

test("a label renames what lies there, in any script, and nothing else", async (t) => {
  const names = { island: "Ἰθάκης", sea: '<b>"海"</b>', range: "Урал", peak: "سراب", river: "Þjórsá 🌊", lake: "a\\b\n%s" };
  const before = await list("world=haven&limit=5000");
  const chosen = Object.keys(names).map((kind) => before.find(({ properties }) => properties.kind === kind));
  const labels = chosen.map(({ properties: { kind }, geometry }) => feature("label", names[kind], "Point", geometry.coordinates, ["island", "range"].includes(kind) ? { of: kind } : {}));
  const daemon = await serve(t, labels);
  const renamed = before.map((place) => [place.id, chosen.includes(place) ? names[place.properties.kind] : nameOf(place)]);
  assert.deepEqual((await list("world=mine&limit=5000", daemon)).map((place) => [place.id, nameOf(place)]), renamed);
  assert.deepEqual((await list(`world=mine&q=${encodeURIComponent("ΘΆΚΗΣ")}`, daemon)).map(nameOf), [names.island]);
  assert.ok((await drawnAt("mine", "1,1", 0, "place", daemon)).some(({ name }) => name === names.sea));
});

test("drawn features keep their names, however small, and roads and sites are in the tiles", async (t) => {
  const [great] = await list("world=haven&kind=island&limit=1");
  const daemon = await serve(t, [
    feature("land", "Skerry", "Polygon", square([600, 600], 200)),
    feature("lake", "Puddle", "Polygon", square([2600, 5400], 12)),
    feature("volcano", "Smoker", "Point", [7400, 7400], { height: 150, radius: 400 }),
    feature("river", "Rill", "LineString", [[3000, 3600], [2400, 3700], [1700, 3900]]),
    feature("level", "Market", "Polygon", square([2900, 5700], 80)),
    feature("road", "High Street", "LineString", [[2900, 5700], [3400, 6180]], { width: 6 }),
  ]);
  for (const [name, kind] of Object.entries({ Skerry: "island", Puddle: "lake", Smoker: "peak", Rill: "river" })) {
    assert.deepEqual((await list(`world=mine&q=${name}`, daemon)).map(({ properties }) => properties.kind), [kind], name);
  }
  assert.equal(nameOf((await list("world=mine&kind=island&limit=1", daemon))[0]), nameOf(great));
  for (const z of [0, 9]) {
    assert.deepEqual(await drawnAt("mine", "2900.5,5700.5", z, "road", daemon), [{ name: "High Street", width: 6 }]);
    assert.deepEqual(await drawnAt("mine", "2820.01,5700.5", z, "site", daemon), [{ name: "Market" }]);
    assert.ok((await drawnAt("mine", "2900.5,5700.5", 0, "place", daemon)).some(({ kind, name }) => kind === "site" && name === "Market"));
  }
});

test("a name that is too long is refused", (t) => {
  const file = path.join(scratchFolder(t), "long.json");
  fs.writeFileSync(file, JSON.stringify({ version: 1, extends: "haven", features: feature("label", "é".repeat(64), "Point", [9, 9]) }));
  assert.match(run(["check", file]).stderr, /a name may have at most 127 bytes/);
});
