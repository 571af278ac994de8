// `noisetile export`, as a user types it.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { daemonFor, program, run, until } from '../support/daemon.mjs';
import { exportTo, gdalPixels, scratchFolder } from '../support/files.mjs';

const sqlite = (file, ...command) =>
  execFileSync('sqlite3', [file, ...command], { encoding: 'utf8', maxBuffer: 1 << 28 });

test('GDAL reads the pixels of /tile from an MBTiles file', async (t) => {
  const [daemon, file] = [await daemonFor(t), path.join(scratchFolder(t), 'world.mbtiles')];
  const log = exportTo(file, 'layer=terrain-rgb', 'seed=5', '--zoom', '0-2');
  assert.match(log, /^21 tiles at zoom 0-2, about [\d.]+ MB\nWrote .*21 new/);

  const tile = ['-srcwin', '256', '0', '256', '256', '-b', '1', '-b', '2', '-b', '3'];
  const served = await daemon.body('/tile?layer=terrain-rgb&seed=5&z=2&x=1&y=0&format=raw');
  assert.ok(gdalPixels(file, ...tile).equals(served));

  const metadata = JSON.parse(sqlite(file, 'SELECT json_group_object(name, value) FROM metadata'));
  assert.deepEqual([metadata.format, metadata.encoding, metadata.maxzoom], ['png', 'mapbox', '2']);
  assert.equal(JSON.parse(metadata.parameters).seed, 5);
});

test("a folder holds the server's files, and a TileJSON that says where they are", async (t) => {
  const [daemon, folder] = [await daemonFor(t), scratchFolder(t)];
  const field = ['world=earth', 'layer=terrarium', 'size=64'];
  const area = ['--bbox', '-10,35,30,60'];
  exportTo(folder, ...field, '--zoom', '3', ...area, '--base-url', 'https://maps.example/t/');
  assert.match(exportTo(folder, ...field, '--zoom=2-3', ...area), /2 new, 4 there already/);

  const served = await daemon.body(`/tiles/3/4/2.png?${field.join('&')}`);
  assert.ok(fs.readFileSync(path.join(folder, '3/4/2.png')).equals(served));
  const json = JSON.parse(fs.readFileSync(path.join(folder, 'tile.json')));
  assert.deepEqual(json.tiles, ['https://maps.example/t/{z}/{x}/{y}.png']);
  assert.deepEqual([json.minzoom, json.maxzoom, json.bounds], [2, 3, [-10, 35, 30, 60]]);
  assert.deepEqual([json.encoding, json.tileSize], ['terrarium', 64]);
});

test("extending an export keeps the user's own metadata", (t) => {
  const folder = scratchFolder(t);
  const [tilejson, file] = ['tile.json', 'a.mbtiles'].map((name) => path.join(folder, name));
  const exportBoth = (zoom) => [folder, file].map((to) => exportTo(to, 'size=8', '--zoom', zoom));
  const read = () => JSON.parse(fs.readFileSync(tilejson));
  exportBoth('0');
  const own = { name: 'Mine', attribution: '© me', center: [0.1 + 0.2, 1, 0], tiles: ['a', 'b'] };
  const edited = { ...read(), ...own };
  fs.writeFileSync(tilejson, JSON.stringify(edited));
  sqlite(file, "REPLACE INTO metadata VALUES ('name', 'Mine'), ('center', '1,2,0')");

  exportBoth('1');
  assert.deepEqual(read(), { ...edited, maxzoom: 1 });
  const kept = "SELECT value FROM metadata WHERE name IN ('center', 'name') ORDER BY name";
  assert.equal(sqlite(file, kept), '1,2,0\nMine\n');
});

/** The metadata as node-mbtiles, and so tileserver-gl, reads it: a plain row beats the JSON. */
function mbtilesInfo(file) {
  const { json, ...rows } = JSON.parse(sqlite(file, 'SELECT json_group_object(name, value) FROM metadata'));
  return { ...JSON.parse(json), ...rows };
}

const readTilejson = (folder) => JSON.parse(fs.readFileSync(path.join(folder, 'tile.json')));

test("MBTiles give tileSize as a number, beside the user's own JSON", (t) => {
  const file = path.join(scratchFolder(t), 'a.mbtiles');
  exportTo(file, 'size=8', '--zoom=0');
  assert.equal(mbtilesInfo(file).tileSize, 8);
  sqlite(file, `REPLACE INTO metadata VALUES ('json', '{"mine": 1}')`);
  exportTo(file, 'size=8', '--zoom=0');
  assert.deepEqual([mbtilesInfo(file).tileSize, mbtilesInfo(file).mine], [8, 1]);
});

test('exports of version 1.0 resume and extend, and lose a zoom that they never reached', (t) => {
  const released = 'tests/export/released-1.0';
  const [folder, file] = ['tiles', 'a.mbtiles'].map((name) => path.join(scratchFolder(t), name));
  fs.cpSync(`${released}/folder`, folder, { recursive: true });
  sqlite(file, `.read ${released}/mbtiles.sql`);
  // What `--zoom 0-22` left when it was killed.
  const tilejson = { ...readTilejson(folder), maxzoom: 22 };
  fs.writeFileSync(path.join(folder, 'tile.json'), JSON.stringify(tilejson));
  sqlite(file, "REPLACE INTO metadata VALUES ('maxzoom', '22')");
  fs.mkdirSync(path.join(folder, '1/0'), { recursive: true });
  fs.writeFileSync(path.join(folder, '1/0/0.png.part'), 'half');

  for (const output of [folder, file]) {
    const log = exportTo(output, 'layer=terrarium', 'seed=5', 'size=2', '--zoom=0-1');
    assert.match(log, /4 new, 1 there already/);
  }
  assert.deepEqual(readTilejson(folder), { ...tilejson, maxzoom: 1, center: [0, 0, 0] });
  assert.deepEqual(fs.readdirSync(path.join(folder, '1/0')).sort(), ['0.png', '1.png']);
  const { tileSize, maxzoom, encoding } = mbtilesInfo(file);
  assert.deepEqual([tileSize, maxzoom, encoding], [2, '1', 'terrarium']);
});

test('--base-url takes what people paste, and is kept', (t) => {
  const folder = scratchFolder(t);
  const exportWith = (...words) => exportTo(folder, 'size=2', '--zoom=0', ...words);
  exportWith('--base-url', '/');
  assert.deepEqual(readTilejson(folder).tiles, ['/{z}/{x}/{y}.png']);
  const files = ['', '/', '/{z}/{x}/{y}.png', '/%7Bz%7D/%7Bx%7D/%7By%7D.png', '/tile.json', '/index.html'];
  for (const [i, file] of files.entries()) {
    assert.doesNotMatch(exportWith('--base-url', `https://maps.example/${i}${file}`), /warning/);
    assert.deepEqual(readTilejson(folder).tiles, [`https://maps.example/${i}/{z}/{x}/{y}.png`]);
  }
  exportWith();
  assert.deepEqual(readTilejson(folder).tiles, ['https://maps.example/5/{z}/{x}/{y}.png']);
});

test('a folder may hold raw tiles', async (t) => {
  const [daemon, folder] = [await daemonFor(t), scratchFolder(t)];
  const query = 'size=33&edge=shared&format=raw&depth=32';
  assert.doesNotMatch(exportTo(folder, query, '--zoom=0-1'), /warning/);
  const served = await daemon.body(`/tile?${query}&z=1&x=1&y=0`);
  assert.ok(fs.readFileSync(path.join(folder, '1/1/0.raw')).equals(served));
  const { tiles, format, tileSize, parameters } = readTilejson(folder);
  assert.deepEqual([tiles, format, tileSize, parameters.depth], [['{z}/{x}/{y}.raw'], 'raw', 33, 32]);
  assert.deepEqual(fs.readdirSync(folder).sort(), ['0', '1', 'tile.json']);
});

test('resuming skips empty vector tiles', (t) => {
  const folder = scratchFolder(t);
  const world = { version: 1, elevation: [0, 10], output: 'flat', nodes: { flat: { add: [2, 3] } } };
  fs.writeFileSync(path.join(folder, 'dry.json'), JSON.stringify(world));
  const dry = ['format=mvt', 'world=dry', '--worlds', folder, '--zoom=0-1'];
  for (const name of ['tiles', 'a.mbtiles', 'a.pmtiles']) {
    exportTo(path.join(folder, name), ...dry);
    assert.match(exportTo(path.join(folder, name), ...dry), /0 new, 5 there already/);
  }
  const sizes = ['0/0', '0/1', '1/0', '1/1'].map((tile) => fs.statSync(path.join(folder, `tiles/1/${tile}.mvt`)).size);
  assert.ok(sizes.includes(0), `${sizes}`);
});

test("an export's page holds the licences of its libraries, and replaces no page of the user's", (t) => {
  const folder = scratchFolder(t);
  const page = path.join(folder, 'index.html');
  exportTo(folder, 'size=2', '--zoom=0');
  for (const name of ['maplibre-gl', 'pmtiles', 'fflate']) {
    assert.match(fs.readFileSync(page, 'utf8'), new RegExp(`==== ${name} [\\d.]+ ====[^=]+Copyright`));
  }
  fs.writeFileSync(page, 'Mine');
  exportTo(folder, 'size=2', '--zoom=1');
  assert.equal(fs.readFileSync(page, 'utf8'), 'Mine');
});

test('an export killed half-way and resumed equals an uninterrupted one', async (t) => {
  const folder = scratchFolder(t);
  const words = ['size=32', '--zoom', '0-6'];
  const [whole, resumed] = ['whole', 'resumed'].map((name) => path.join(folder, name));
  const halfWay = {
    '': () => fs.existsSync(`${resumed}/6/0/16.png`),
    '.mbtiles': () => fs.statSync(`${resumed}.mbtiles`, { throwIfNoEntry: false })?.size > 3e6,
  };
  for (const [ending, reached] of Object.entries(halfWay)) {
    exportTo(whole + ending, ...words);
    // It runs only between looks, so it cannot finish while this test waits for a processor.
    const child = spawn(program, ['export', ...words, '--threads=1', '-o', resumed + ending]);
    const step = `kill -CONT ${child.pid}; sleep 0.01; kill -STOP ${child.pid}`;
    await until(() => spawnSync('sh', ['-c', step]) && reached());
    child.kill('SIGKILL');
    assert.deepEqual(await once(child, 'close'), [null, 'SIGKILL']);
    assert.match(exportTo(resumed + ending, ...words), / [1-9]\d* new, [1-9]\d* there already/);
  }
  execFileSync('diff', ['-r', whole, resumed]);
  const contents = (name) =>
    sqlite(
      `${name}.mbtiles`,
      'SELECT * FROM metadata ORDER BY name',
      'SELECT zoom_level, tile_column, tile_row, hex(sha3(tile_data)) FROM tiles ORDER BY 1, 2, 3',
    );
  assert.equal(contents(resumed), contents(whole));
});

test("a tile's URL gives its terrain, and not its place", (t) => {
  const folder = scratchFolder(t);
  exportTo(folder, 'http://localhost:8080/tiles/3/1/2.png?size=2&seed=5', '--zoom=0');
  assert.match(exportTo(folder, 'size=2', 'seed=5', '--zoom=0'), /0 new, 1 there already/);
});

test('an edited world is not added to an export of the old one', (t) => {
  const worlds = scratchFolder(t);
  const world = JSON.parse(fs.readFileSync('config/worlds/earth.json'));
  const words = ['export', 'world=mine', 'size=8', '--zoom=0', '--worlds', worlds];
  const attempt = (...more) => {
    fs.writeFileSync(path.join(worlds, 'mine.json'), JSON.stringify(world));
    return run([...words, ...more, '-o', path.join(worlds, 'out.mbtiles')]);
  };
  assert.equal(attempt().status, 0);
  assert.match(attempt('seed=1').stderr, /other parameters \(size=8&world=mine, not .*seed=1[^_]*\): repeat those/);
  assert.match(run(['export', 'world=earth', '--zoom=0', '-o', path.join(worlds, 'out.mbtiles')]).stderr, /other parameters/);
  world.elevation = [-1, 1];
  for (const { status, stderr } of [attempt(), attempt('seed=1')]) {
    assert.match(stderr, /the world mine has changed since .*out.mbtiles was made.*export somewhere else/);
    assert.equal(status, 2);
  }
});

test('a terminal gets a progress bar with the time left', async (t) => {
  const output = path.join(scratchFolder(t), 'tiles');
  const command = `exec '${program}' export size=64 --zoom 0-20 -o '${output}'`;
  const terminal = spawn('script', ['-qefc', command, '/dev/null']);
  let screen = '';
  terminal.stdout.on('data', (text) => (screen += text));
  try {
    await until(() => /\r\[ +\] +0% +[1-9]\d*\/1466015503701 +\d+ days left/.test(screen));
  } finally {
    terminal.stdin.write('\x03'); // Ctrl-C
    await once(terminal, 'close');
  }
  assert.match(screen, /The same command resumes it/);
});

test('it warns of 16-bit MBTiles, and a dry run writes nothing', (t) => {
  const folder = scratchFolder(t);
  const log = exportTo(path.join(folder, 'a.mbtiles'), '--zoom', '0-10', '--dry-run');
  assert.match(log, /warning: GDAL.*16-bit/);
  assert.match(log, /1398101 tiles at zoom 0-10, about \d+ GB/);
  assert.deepEqual(fs.readdirSync(folder), []);
});

test('a dry run refuses an output that was made with other parameters', (t) => {
  const folder = scratchFolder(t);
  exportTo(folder, 'size=2', '--zoom=0');
  const result = run(['export', 'size=4', '--zoom=0', '--dry-run', '-o', folder]);
  assert.match(result.stderr, /made with other parameters/);
  assert.equal(result.status, 2);
});

test('mistakes are named, and write nothing', (t) => {
  const folder = scratchFolder(t);
  const cases = [
    [[], /--zoom must/],
    ...['5-2', '0-31', '-1', '1.5', '1-2-3', '1-'].map((zoom) => [['--zoom', zoom], /--zoom must/]),
    ...['1,2,3', '0,50,10,40', '0,0,181,1', '0,0,1,nan'].map((box) => [
      ['--zoom=0', '--bbox', box],
      /--bbox must/,
    ]),
    [['--zoom=0', 'z=3'], /^z: .*--zoom and --bbox/],
    [['-z', '3'], /^-z: .*--zoom and --bbox/],
    [['zoom=0-3'], /zoom is a flag, not a parameter: write --zoom 0-3/],
    [['--zoom=0', 'bbox=5,44,11,48'], /write --bbox 5,44,11,48/],
    [['--zoom=0', 'format=raw', '-o', path.join(folder, 'a.mbtiles')], /cannot hold format=raw.*FOLDER/],
    [['--zoom=0', '--base-url', 'maps.example/x'], /must start with its scheme/],
    [['--zoom=0', '--base-url', 'https://maps.example/{z}/{y}/{x}.png'], /folder's URL/],
    [['--zoom=0', '--base-url', 'https://maps.example/x?key=1'], /folder's URL/],
    [['--zoom=0-30', 'frequency=1e7', 'octaves=32'], /zoom \d+: /],
    [['--zoom=0', '-o', path.join(folder, 'a.zip')], /FILE.mbtiles, a FILE.pmtiles, or a FOLDER/],
  ];
  for (const [words, message] of cases) {
    const result = run(['export', '-o', path.join(folder, 'tiles/'), ...words]);
    assert.match(result.stderr, message);
    assert.equal(result.status, 2, result.stderr);
  }
  assert.deepEqual(fs.readdirSync(folder), []);
});
