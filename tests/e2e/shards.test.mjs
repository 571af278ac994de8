// `noisetile export --shard` and `noisetile merge`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { program, run } from '../support/daemon.mjs';
import { exportTo, scratchFolder } from '../support/files.mjs';

const sql = (file, statement) => execFileSync('sqlite3', [file, statement], { encoding: 'utf8' });

function exportParts(folder, count, ...job) {
  const parts = Array.from({ length: count }, (_, index) => path.join(folder, `${index}.mbtiles`));
  parts.forEach((part, index) => exportTo(part, ...job, `--shard=${index}/${count}`, '--threads=3'));
  return parts;
}

function merge(...words) {
  const result = run(['merge', ...words]);
  assert.equal(result.status, 0, result.stderr);
  return result.stderr;
}

function assertRefused(words, cause) {
  const result = run(words);
  assert.match(result.stderr, cause);
  assert.equal(result.status, 2);
}

/** Each file of a folder: its bytes, or the rows of an MBTiles file. */
function contents(folder) {
  const rows = 'SELECT * FROM metadata ORDER BY 1; SELECT zoom_level, tile_column, tile_row, hex(sha3(tile_data)) FROM tiles ORDER BY 1, 2, 3';
  const read = (file) => (file.endsWith('.mbtiles') ? sql(file, rows) : fs.readFileSync(file, 'base64'));
  return fs.readdirSync(folder).map((name) => [name, read(path.join(folder, name))]);
}

const jobs = {
  'a pyramid with leaf directories': [5, 'size=2', '--zoom=0-6'],
  'rivers, with a knob set': [2, 'world=terra', 'knobs=warmth:-4', 'layer=terrarium', 'size=16', '--zoom=5-7', '--bbox=-80,35,-70,45'],
  'vector tiles across the antimeridian': [2, 'octaves=2', 'format=mvt', '--zoom=3', '--bbox=170,-10,-170,10'],
  'fewer tiles than shards, and a width that only the style shows': [3, 'layer=terrarium', 'width=8192', 'wavelength=100', '--zoom=0'],
};
for (const [name, [count, ...job]] of Object.entries(jobs)) {
  test(`merged parts equal one export, with its metadata, style and page: ${name}`, (t) => {
    const [folder, merged, whole] = [0, 1, 2].map(() => scratchFolder(t));
    const parts = exportParts(folder, count, ...job).reverse();
    assert.equal(fs.readdirSync(folder).length, count);
    for (const [output, ...flags] of [['a.mbtiles'], ['a.pmtiles', '--base-url=https://maps.example/a']]) {
      exportTo(path.join(whole, output), ...job, ...flags);
      merge(...parts, ...flags, '-o', path.join(merged, output));
    }
    assert.deepEqual(contents(merged), contents(whole));
  });
}

test("the manual's example runs", (t) => {
  const [, script] = fs.readFileSync('docs/clusters.md', 'utf8').match(/```sh\n([^`]*)```/);
  const cwd = scratchFolder(t);
  const { stderr } = spawnSync('sh', ['-ec', `noisetile() { "$0" "$@"; }\n${script}`, program], { cwd, encoding: 'utf8' });
  assert.match(stderr, /Wrote earth.pmtiles .*: 85 new/);
});

test('a merge adds to an export of the same terrain, and refuses one of another', (t) => {
  const parts = exportParts(scratchFolder(t), 2, 'size=2', '--zoom=2-3');
  for (const name of ['a.mbtiles', 'a.pmtiles']) {
    const [merged, whole, other] = [0, 1, 2].map(() => path.join(scratchFolder(t), name));
    [merged, whole].forEach((file) => exportTo(file, 'size=2', '--zoom=0-2'));
    exportTo(whole, 'size=2', '--zoom=2-3');
    assert.match(merge(...parts, '-o', merged), /64 new, 16 there already/);
    assert.deepEqual(contents(path.dirname(merged)), contents(path.dirname(whole)));
    exportTo(other, 'size=4', '--zoom=0');
    assertRefused(['merge', ...parts, '-o', other], /made with other parameters/);
  }
});

test('a merge names the parts that are missing, unfinished or of another job, and writes nothing', (t) => {
  const [folder, empty] = [scratchFolder(t), scratchFolder(t)];
  const job = ['size=2', '--zoom=0-3'];
  const [first, second, third] = exportParts(folder, 3, ...job);
  const refused = (parts, cause, output = path.join(empty, 'a.pmtiles')) => assertRefused(['merge', ...parts, '-o', output], cause);
  refused([], /name the parts/);
  refused([second], /2 of 3 shards .*: 0\/3 is missing, 2\/3 is missing/);
  refused([first, second, second], /1.mbtiles and .*1.mbtiles are both shard 1\/3/);
  refused([first, second, third], /-o must name a FILE/, `${empty}/tiles/`);
  refused([first, second, third], /2.mbtiles was made with --shard 2\/3/, third);

  const other = path.join(folder, 'other.mbtiles');
  refused([first, other], /cannot read .*other.mbtiles: No such file/);
  for (const [text, cause] of [['', /other.mbtiles is unfinished/], ['not a part', /cannot read .*other.mbtiles: file is not a database/]]) {
    fs.writeFileSync(other, text);
    refused([first, other], cause);
  }
  for (const [words, cause] of [
    [[], /other.mbtiles was made without --shard/],
    [['--shard=2/3', 'seed=1'], /other.mbtiles is of another job than .*0.mbtiles: .*seed=1/],
    [['--shard=2/4'], /another job .* --shard 2\/4/],
    [['--shard=2/3', '--zoom=0-2'], /another job .* --zoom 0-2/],
    [['--shard=2/3', '--bbox=0,0,9,9'], /another job .* --bbox 0,0,9,9/],
  ]) {
    fs.rmSync(other);
    exportTo(other, ...job, ...words);
    refused([first, second, other], cause);
  }

  sql(third, 'DELETE FROM tiles WHERE rowid > 20');
  refused([first, second, third], /2\/3 is unfinished \(.*2.mbtiles has 20 of 26 tiles\)/);
  assert.deepEqual(fs.readdirSync(empty), []);
  assert.match(exportTo(third, ...job, '--shard=2/3'), /6 new, 20 there already/);
  assert.match(merge(first, second, third, '-o', path.join(empty, 'a.pmtiles')), /85 new/);
});

test("a merge needs the user's world, as it was", (t) => {
  const folder = scratchFolder(t);
  const writeWorld = (base) => fs.writeFileSync(path.join(folder, 'mine.json'), JSON.stringify({ version: 1, extends: base }));
  writeWorld('earth');
  const words = [...exportParts(folder, 1, 'world=mine', 'size=2', '--zoom=0', '--worlds', folder), '-o', path.join(folder, 'a.pmtiles')];
  assertRefused(['merge', ...words], /needs --worlds/);
  merge(...words, '--worlds', folder);
  writeWorld('moon');
  assertRefused(['merge', ...words, '--worlds', folder], /the world has changed since .*0.mbtiles was made/);
});

test('a shard refuses bad flags, and any output but its own part', (t) => {
  const folder = scratchFolder(t);
  const [part] = exportParts(folder, 1, 'size=2', '--zoom=1');
  const refused = (output, words, cause) => assertRefused(['export', 'size=2', '--zoom=1', ...words, '-o', path.resolve(folder, output)], cause);
  for (const shard of ['1', '2/2', '-1/2', '0/0', '0.5/2', '0/257', '0/2/3', 'a/b']) {
    refused('new.mbtiles', [`--shard=${shard}`], /--shard must be I\/N/);
  }
  refused('new.pmtiles', ['--shard=0/1'], /-o must name a FILE.mbtiles/);
  refused('new.mbtiles', ['--shard=0/1', 'format=raw'], /cannot hold format=raw/);
  refused('new.mbtiles', ['--shard=0/1', '--zoom=0-30', 'frequency=1000000', 'octaves=16', 'lacunarity=4'], /zoom 30: /);
  for (const words of [[], ['--shard=0/2'], ['--shard=0/1', '--zoom=1-2']]) {
    refused(part, words, /was made with --shard 0\/1 --zoom 1-1/);
  }
  assert.deepEqual(fs.readdirSync(folder), ['0.mbtiles']);
  exportTo(path.join(folder, 'whole.mbtiles'), 'size=2', '--zoom=1');
  refused('whole.mbtiles', ['--shard=0/1'], /was made without --shard/);
});

test("a merge's memory does not grow with its tiles", (t) => {
  const peakKB = (zoom) => {
    const folder = scratchFolder(t);
    const parts = exportParts(folder, 1, 'size=2', 'octaves=1', `--zoom=${zoom}`);
    const timed = spawnSync('time', ['-f', '%M', program, 'merge', ...parts, '-q', '-o', path.join(folder, 'a.pmtiles')], { encoding: 'utf8' });
    assert.equal(timed.status, 0, timed.stderr);
    return Number(timed.stderr);
  };
  // The index of the 61,440 more would take 1,440 kB.
  const [few, many] = [6, 8].map(peakKB);
  assert.ok(many - few < 1000, `${few} kB, then ${many} kB`);
});
