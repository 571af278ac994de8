// `noisetile render`, as a user types it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { daemonFor, program, run, until } from '../support/daemon.mjs';
import { gdalPixels, scratchFolder } from '../support/files.mjs';

test('each ending gives the samples of /tile', async (t) => {
  const [daemon, folder] = [await daemonFor(t), scratchFolder(t)];
  const field = ['type=simplex', 'size=505', 'edge=shared'];
  const served = (depth) => daemon.body(`/tile?${field.join('&')}&format=raw&depth=${depth}`);
  const rendered = (name, ...more) => {
    const file = path.join(folder, name);
    assert.equal(run(['render', ...field, ...more, '-o', file]).status, 0);
    return file;
  };
  assert.ok(fs.readFileSync(rendered('land.r16')).equals(await served(16)));
  assert.ok(fs.readFileSync(rendered('LAND.F32')).equals(await served(32)));
  assert.ok(fs.readFileSync(rendered('land.raw', 'depth=8')).equals(await served(8)));
  assert.ok(gdalPixels(rendered('land.png')).equals(await served(16)));

  const piped = spawnSync(program, ['render', `${field.join('&')}&format=raw`, '-q']);
  assert.ok(piped.stdout.equals(await served(16)));
  assert.equal(String(piped.stderr), '');
});

test('it reports the heights that an importer asks for', async (t) => {
  const daemon = await daemonFor(t);
  const { height } = await daemon.json('/meta?size=100');
  const render = (...words) => run(['render', 'size=100', '-o', '/dev/null', ...words]).stderr;

  const report = render('elevation=100,700');
  assert.match(report, /0 is 100 m and 65535 is 700 m: a height range of 600 m/);
  assert.doesNotMatch(report, /warning/);
  assert.match(render('&layer=normal&&format=raw&'), /100 x 100 pixels, 3 channels, 8-bit raw/);
  assert.match(render('bump=2'), /warning: bump has no effect/);
  const [, low, high] = report.match(/Terrain: (\S+) m to (\S+) m/);
  assert.ok(Math.abs(low - (100 + 600 * height.min)) < 0.01);
  assert.ok(Math.abs(high - (100 + 600 * height.max)) < 0.01);

  assert.doesNotMatch(render(report.match(/range=\S+/)[0]), /warning/);
  const narrow = render('elevation=0,1000', 'range=0.5,0.6');
  assert.match(narrow, /0 is 500 m and 65535 is 600 m: a height range of 100 m/);
  assert.doesNotMatch(render(narrow.match(/clipped; (range=\S+)/)[1]), /warning/);
});

test('it gives the warnings of /meta, and no tip that cannot help', async (t) => {
  const worlds = scratchFolder(t);
  const nodes = { high: { type: 'perlin', range: [500, 900] } };
  const clamped = { version: 1, elevation: [0, 100], output: 'high', nodes };
  fs.writeFileSync(path.join(worlds, 'clamped.json'), JSON.stringify(clamped));
  const daemon = await daemonFor(t, ['--worlds', worlds]);
  const cases = {
    'world=islands&z=12&x=7&y=11&range=-100,900': /not in metres.*range=0.4875,0.6125/,
    'world=clamped': /clamped flat/,
    'frequency=5000&layer=normal': /no octave/,
    'z=20&octaves=1&depth=8': /under 4 steps/,
    'range=0.5,0.6&bump=2': /no effect.*clipped/s,
  };
  for (const [query, expected] of Object.entries(cases)) {
    const { stderr } = run(['render', query, '--worlds', worlds, '-o', '/dev/null']);
    const warnings = stderr.match(/(?<=^warning: ).*/gm);
    assert.deepEqual(warnings, (await daemon.json(`/meta?${query}`)).warnings);
    assert.match(stderr, expected);
    assert.doesNotMatch(stderr, /Tip/);
  }
});

test('a pasted URL stands for the parameters that the server reads from it', () => {
  const render = (words) => {
    const result = spawnSync(program, ['render', ...words.split(' '), 'format=raw']);
    assert.equal(result.status, 0, `${words}: ${result.stderr}`);
    return result;
  };
  const cases = {
    'http://localhost:8080/tile?range=0.2%2C0.8&size=+8+&z=2&key=k&_rev=1': 'range=0.2,0.8 size=8 z=2',
    '-q localhost:8080/meta?size=8#top': 'size=8',
    'range=0.2%2C0.8&size=8': 'range=0.2,0.8 size=8',
    '/tile?size=8&seed=1&format=png seed=2 time=1e+1': 'size=8 seed=2 time=10',
    'https://a.example/tiles/v2/tiles/3/1/2.png': 'z=3 x=1 y=2',
    '/tiles/3/1/2@2x.png?size=8 y=4': 'z=3 x=1 y=4 size=16',
    '/tiles/3/1/2@2x.png size=8': 'z=3 x=1 y=2 size=8',
    'https://a.example/tiles/{z}/{x}/{y}.png?size=8 z=1': 'size=8 z=1',
    'https://a.example/tiles/%7Bz%7D/%7Bx%7D/%7By%7D.png?size=8': 'size=8',
    'https://a.example/tile.json?size=8&layer=normal': 'size=8 layer=normal',
    'https://a.example/style.json?size=8': 'size=8 layer=terrarium',
    'https://a.example/terrain/?world=moon#7/4/-56/0/0 size=8': 'world=moon layer=relief size=8',
    'http://localhost:8080?seed=3&layer=hillshade size=8': 'seed=3 layer=hillshade size=8',
  };
  for (const [pasted, words] of Object.entries(cases)) {
    assert.ok(render(pasted).stdout.equals(render(words).stdout), pasted);
  }
  assert.match(String(render('http://localhost/#7/4/-56 size=8').stderr), /view .* no effect/);
});

test("the manual's example prints what the manual shows", (t) => {
  const manual = fs.readFileSync('docs/export.md', 'utf8');
  const [, command, shown] = manual.match(/```console\n\$ noisetile (.*)\n([^`]*)```/);
  const options = { cwd: scratchFolder(t), encoding: 'utf8' };
  assert.equal(spawnSync(program, command.split(' '), options).stderr, shown);
});

function assertTakesUnder(megabytes, ...words) {
  const command = [program, 'render', ...words, '-q', '-o', '/dev/null'];
  const timed = spawnSync('time', ['-f', '%M', ...command], { encoding: 'utf8' });
  assert.equal(timed.status, 0, timed.stderr);
  assert.ok(Number(timed.stderr) * 1024 < megabytes * 1e6, `${timed.stderr} kB`);
}

test('the largest PNG takes under 200 MB, even on 256 threads', () =>
  assertTakesUnder(200, 'size=16385', 'layer=normal', 'depth=16', 'octaves=1', 'frequency=1000', '--threads=256'));

test('so does a GeoTIFF of rivers on one thread, though its overviews each drain the land anew', () => {
  const terra = ['world=terra', 'center=10,20', 'extent=400000', 'size=1100', 'format=tiff'];
  assertTakesUnder(200, 'world=dome', '--worlds=tests/support/worlds', 'size=2100', 'format=tiff', '--threads=1');
  assertTakesUnder(200, ...terra, '--threads=1');
  assertTakesUnder(200 + 160, ...terra, '--threads=2');
});

test('an interrupt keeps the old file and leaves no other', async (t) => {
  const folder = scratchFolder(t);
  const file = path.join(folder, 'land.png');
  fs.writeFileSync(file, 'the old one');
  const child = spawn(program, ['render', 'size=16385', 'octaves=32', 'warp=1', '-o', file]);
  await until(() => fs.readdirSync(folder).length === 2);
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'close'), [null, 'SIGINT']);
  assert.deepEqual(fs.readdirSync(folder), ['land.png']);
  assert.equal(fs.readFileSync(file, 'utf8'), 'the old one');
});

test('what is at the output keeps its permissions, its link, or the text before >>', (t) => {
  const folder = scratchFolder(t);
  const [shared, link, log] = ['a.r16', 'b.r16', 'log'].map((name) => path.join(folder, name));
  fs.writeFileSync(shared, '');
  fs.chmodSync(shared, 0o666);
  assert.equal(run(['render', 'size=2', '-o', shared]).status, 0);
  assert.equal(fs.statSync(shared).mode & 0o777, 0o666);

  fs.symlinkSync('unmounted/b.r16', link);
  assert.equal(run(['render', 'size=2', '-o', link]).status, 1);
  assert.ok(fs.lstatSync(link).isSymbolicLink());

  fs.writeFileSync(log, 'head');
  const stdio = ['ignore', fs.openSync(log, 'a'), 'ignore'];
  spawnSync(program, ['render', 'size=2', 'format=raw', '-o', '/dev/stdout'], { stdio });
  assert.equal(fs.readFileSync(log, 'latin1'), `head${fs.readFileSync(shared, 'latin1')}`);
});

test('mistakes are named, and write nothing', (t) => {
  const folder = scratchFolder(t);
  const to = (name) => ['-o', path.join(folder, name)];
  const cases = [
    [['size=16386', ...to('a.png')], 2, /size.*16385/],
    [['ocatves=3', ...to('a.png')], 2, /did you mean.*octaves/i],
    [['depth=8', ...to('a.r16')], 2, /\.r16 means format=raw&depth=16/],
    [['layer=hillshade', ...to('a.f32')], 2, /\.f32 means/],
    [to('a.jpg'), 2, /\.jpg is not an ending/],
    [['land.png'], 2, /name the output with -o/],
    [['-o'], 2, /-o needs a value/],
    [['-o', '-q'], 2, /-o needs a value/],
    [['--outptu', 'a.png'], 2, /output/],
    [['--seed', '7', ...to('a.png')], 2, /seed is a parameter, not a flag: write seed=VALUE/],
    [['t=3', ...to('a.png')], 2, /^unknown parameter "t"/],
    [['depth=7', ...to('a.png')], 2, /^depth must be/],
    [['zoom=3', ...to('a.png')], 2, /choose the tile with z=/],
    [['--zoom', '3', ...to('a.png')], 2, /choose the tile with z=/],
    [['--thread', '1', ...to('a.png')], 2, /did you mean "threads"/],
    [['threads=1', ...to('a.png')], 2, /write --threads 1/],
    [['out/land.png'], 2, /name the output with -o/],
    [['https://maps.example/3/1/2.png', ...to('a.png')], 2, /not one of a noisetile server's URLs/],
    [['/tile?seed=1', '/tile?seed=2', ...to('a.png')], 2, /give one URL/],
    [[`/tile?seed=${'0'.repeat(5000)}`, ...to('a.png')], 2, /at most 4096 bytes/],
    [['--threads', '0', ...to('a.png')], 2, /threads/],
    [to('missing/a.png'), 1, /missing\/a.png: No such file/],
    [['-o', '/dev/full'], 1, /No space left/],
  ];
  for (const [words, status, message] of cases) {
    const result = run(['render', ...words]);
    assert.match(result.stderr, message);
    assert.equal(result.status, status, result.stderr);
  }
  assert.deepEqual(fs.readdirSync(folder), []);
});

test("the page's bare address draws what the page shows", () => {
  const draw = (...words) => run(['render', ...words, 'size=32', '-q'], {}, 'buffer').stdout;
  const shown = draw('world=tellus', 'layer=satellite');
  assert.ok(shown.length > 0);
  for (const ending of ['', '#3/10/20', '?key=secret&_from=mail']) {
    assert.deepEqual(draw(`http://localhost:8080/${ending}`), shown, ending);
  }
});

test('an atlas, or a world that is not here, is refused with the cure', (t) => {
  const file = path.join(scratchFolder(t), 'a.png');
  for (const url of ['atlas.json?world=earth', '?world=earth&layer=vector']) {
    const words = ['render', `http://localhost:8080/${url}`, 'size=8', '-o', file];
    assert.match(run(words).stderr, /the atlas is vector tiles.*add layer=relief/);
    assert.equal(run([...words, 'layer=relief']).status, 0);
  }
  assert.match(run(['render', 'world=isle', '-o', file]).stderr, /unknown world "isle".*--worlds/);
  assert.match(run(['export', 'world=isle', '--zoom', '0', '-o', `${file}/`]).stderr, /--worlds/);
  assert.doesNotMatch(run(['render', 'world=earth', 'z=99', '-o', file]).stderr, /--worlds/);
});
