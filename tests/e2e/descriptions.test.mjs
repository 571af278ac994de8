// The documents must tell the truth about the tiles that the same server sends.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

import { daemonFor, startDaemon } from '../support/daemon.mjs';

let daemon;
before(async () => (daemon = await startDaemon(['--worlds', 'tests/support/worlds'])));
after(() => daemon.stop());

const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, float32: Float32Array };

/** A raw tile, decoded by nothing but what /meta says of it. */
async function decoded(query) {
  const { url, image, decode } = await daemon.json(`/meta?${query}&format=raw`);
  const samples = new ARRAYS[image.sample](Uint8Array.from(await daemon.body(url)).buffer);
  assert.equal(samples.length, image.width * image.height * image.channels);
  const pixel = (column, row) => {
    const first = (row * image.width + column) * image.channels;
    const own = [...samples.subarray(first, first + image.channels)];
    const values = decode.quantity === 'elevation' ? [65536 * own[0] + 256 * own[1] + own[2]] : own;
    return values.map((value) => decode.offset + decode.scale * value);
  };
  return { pixel, decode, isFloat: image.sample === 'float32' };
}

// A point and a pixel lie in different blocks, so their positions round differently. That moves a
// slope by a few millionths of its size, and a height by a few of a float's steps.
const floatError = ({ gradient }) => ({
  height: 1e-6,
  elevation: 1e-6 * 16000,
  normal: 2e-5,
  gradient: 1e-5 * Math.hypot(...gradient),
});

const LAYERS = [
  'depth=32',
  'depth=8&range=0.9,0.1',
  'layer=normal&depth=16&convention=directx',
  'layer=normal&depth=32&bump=-0.1',
  'layer=gradient&depth=16&bump=0.001',
  'layer=gradient&depth=32',
  'layer=terrain-rgb&elevation=-500,9000',
  'layer=terrarium',
];

for (const field of ['type=simplex&warp=1&time=0.3', 'surface=sphere', 'world=rock&seed=3']) {
  test(`/point agrees with every layer's pixels for ${field}`, async () => {
    const at = `${(2 + 10.5 / 32) / 8},${(1 + 20.5 / 32) / 8}`;
    for (const layer of LAYERS) {
      const query = `${field}&${layer}&z=3&size=32`;
      const { pixel, decode, isFloat } = await decoded(`${query}&x=2&y=1`);
      const point = await daemon.json(`/point?${query}&format=raw&at=${at}`);
      [point[decode.quantity]].flat().forEach((expected, channel) => {
        const found = pixel(10, 20)[channel];
        const rounding = isFloat ? 0 : Math.abs(decode.scale) / 2;
        const slack = rounding + floatError(point)[decode.quantity];
        assert.ok(Math.abs(found - expected) <= slack, `${query}: ${found} is not ${expected}`);
      });
    }
  });
}

test("/meta's statistics are those of the pixels", async () => {
  const query = 'size=130&depth=32&seed=2&elevation=100,300';
  const { pixel } = await decoded(query);
  const heights = Array.from({ length: 130 ** 2 }, (_, i) => pixel(i % 130, Math.floor(i / 130))[0]);
  const { height, elevation } = await daemon.json(`/meta?${query}&format=raw`);
  assert.deepEqual([height.min, height.max], [Math.min(...heights), Math.max(...heights)]);
  assert.ok(Math.abs(height.mean - heights.reduce((a, b) => a + b) / heights.length) < 1e-9);
  assert.equal(elevation.max, 100 + 200 * height.max);
});

test('every URL that a map document gives leads to its tile, keys and all', async () => {
  const query = 'world=rock&layer=terrarium&seed=7&size=16&api_key=a%26b+c';
  const style = await daemon.json(`/style.json?${query}`);
  const gdal = String(await daemon.body(`/gdal.xml?${query}`)).match(/<ServerUrl>(.*)</)[1];
  const templates = [
    ...(await daemon.json(`/tile.json?${query}`)).tiles,
    ...Object.values(style.sources).flatMap((source) => source.tiles),
    gdal.replaceAll('&amp;', '&').replaceAll('$', ''),
  ];
  const expected = await daemon.body(`/tile?${query}&z=2&x=1&y=3`);
  for (const template of templates) {
    assert.ok(template.startsWith(daemon.url) && template.endsWith('&api_key=a%26b+c'), template);
    const reply = await daemon.get(template.slice(daemon.url.length).replace('{z}/{x}/{y}', '2/1/3'));
    assert.deepEqual(reply.body, expected);
    assert.match(reply.headers['cache-control'], /max-age/);
  }
});

test('/worlds lists the built-in worlds and then the folder', async () => {
  const { worlds } = await daemon.json('/worlds');
  assert.ok(worlds.find((world) => world.name === 'earth').built_in);
  const { rev, bump, colours, cover, nodes, ...rock } = worlds.at(-1);
  assert.deepEqual(rock, {
    name: 'rock',
    title: 'A "small" <rock>',
    description: '',
    built_in: false,
    surface: 'sphere',
    width: 40075016.686,
    elevation: [-1000, 3000],
    true_slope_zoom: 12,
    atmosphere: true,
    output: 'ground',
    hints: [],
    knobs: [],
    view: { lon: 10, lat: 20, zoom: 3, pitch: 30, bearing: -15 },
  });
  assert.ok(nodes.length > 0);
  assert.deepEqual(cover[0], { name: 'sea', colour: '#123c66', possible: true });
  assert.match(rev, /^[0-9a-f]{16}$/);
  assert.equal(bump, 4000 / 40075016.686);
  assert.deepEqual(colours.at(-1), [3000, '#ffffff']);
});

const ON_REQUEST = ['values', 'cover', 'water', 'basin', 'channels', 'watching', 'editing', 'problems'];

test('every route in /openapi.json answers, with its defaults, as described', async () => {
  const api = await daemon.json('/openapi.json');
  const follow = (item) => item.$ref?.split('/').slice(1).reduce((at, key) => at[key], api) ?? item;
  for (const [route, { get }] of Object.entries(api.paths)) {
    const needed = { at: '0,0', path: '0,0', surface: route.startsWith('/cesium') ? 'sphere' : null };
    const query = (get.parameters ?? [])
      .map(follow)
      .filter((parameter) => parameter.in === 'query')
      .map(({ name, schema }) => `${name}=${needed[name] ?? schema.default ?? ''}`);
    const asked = { '/scatter': 'world=haven&z=9', '/gazetteer': 'world=haven&kind=sea' }[route] ?? query.join('&'); // these need a world
    const reply = await daemon.get(`${route.replace(/\{.\}/g, '0').replace('{name}', 'moon')}?${asked}`);
    assert.equal(reply.status, 200, `${route}: ${reply.body}`);
    const content = follow(get.responses[200]).content[reply.headers['content-type'].split(';')[0]];
    const { properties } = follow(content.schema);
    const always = Object.keys(properties ?? {}).filter((key) => !ON_REQUEST.includes(key) && !['/points.place', '/points.detail', '/points.warnings'].includes(`${route}.${key}`));
    if (properties) assert.deepEqual(Object.keys(reply.json()), always, route);
  }
});

test('the examples in docs/world-format.md are worlds', async (t) => {
  const folder = await mkdtemp(path.join(os.tmpdir(), 'noisetile-'));
  t.after(() => rm(folder, { recursive: true }));
  const examples = [...(await readFile('docs/world-format.md', 'utf8')).matchAll(/```json(.*?)```/gs)].map((match) => match[1]);
  await writeFile(path.join(folder, 'mesas.json'), examples[0]);
  await writeFile(path.join(folder, 'covered.json'), examples.at(-1));
  const own = await daemonFor(t, ['--worlds', folder]);
  const { elevation } = await own.json('/meta?world=mesas&z=6');
  assert.ok(elevation.min < 600 && elevation.max > 900, JSON.stringify(elevation));
  assert.equal(new Set(await own.body('/tile?world=covered&layer=landcover&format=raw')).size, 4);
});
