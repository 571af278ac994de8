// Measures sharded exports in CPU time, user and system: how evenly 16 shards share a job, and what
// a planet to zoom 12 would cost. Usage: shards.mjs balance|planet EXPORT-ARGUMENT...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { program } from '../support/daemon.mjs';

const [question, ...job] = process.argv.slice(2);
const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** Runs the job on one thread, with more flags: { seconds, bytes }, the bytes being its tiles'. */
function measure(...flags) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'noisetile-bench-'));
  const [part, times] = ['part.mbtiles', 'times'].map((name) => path.join(folder, name));
  try {
    execFileSync('time', ['-f', '%U %S', '-o', times, program, 'export', ...job, ...flags, '--threads=1', '-q', '-o', part]);
    const bytes = Number(execFileSync('sqlite3', [part, 'SELECT sum(length(tile_data)) FROM tiles']));
    return { seconds: sum(fs.readFileSync(times, 'utf8').split(' ').map(Number)), bytes };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

function balance() {
  const shards = Array.from({ length: 16 }, (_, i) => measure(`--shard=${i}/16`).seconds);
  const total = sum(shards);
  console.log(`16 shards take ${total.toFixed(1)} s, and the slowest ${(Math.max(...shards) / (total / 16)).toFixed(2)} times their mean`);
  for (const [name, flags] of [['an export without --shard', []], ['--shard 0/1', ['--shard=0/1']]]) {
    const { seconds } = measure(...flags);
    console.log(`that is ${(total / seconds).toFixed(2)} times the ${seconds.toFixed(1)} s of ${name}`);
  }
}

/** Exports all that lies under some tiles of zoom 10, less the cost of solving down to their parents. */
function planet() {
  const [places, side] = [55, 2 ** 10]; // a Fibonacci lattice, which spreads them evenly
  const longitude = (x) => (360 * x) / side - 180;
  const latitude = (y) => (Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / side))) * 180) / Math.PI;
  const samples = Array.from({ length: places }, (_, i) => {
    const [x, y] = [(i * 34) % places, i].map((step) => Math.floor(((step + 0.5) / places) * side));
    const flags = ['--shard=0/1', `--bbox=${[longitude(x), latitude(y + 1), longitude(x + 1), latitude(y)]}`];
    const [all, parent] = ['9-12', '9'].map((zooms) => measure(...flags, `--zoom=${zooms}`));
    return { seconds: (all.seconds - parent.seconds) / 21, bytes: (all.bytes - parent.bytes) / 21 };
  });
  const tiles = (4 ** 13 - 1) / 3;
  const [seconds, bytes] = ['seconds', 'bytes'].map((key) => sum(samples.map((sample) => sample[key])) / places);
  const spread = Math.sqrt(sum(samples.map((sample) => (sample.seconds - seconds) ** 2)) / (places - 1) / places);
  console.log(`a tile takes ${(seconds * 1e3).toFixed(1)} ms (standard error ${(spread * 1e3).toFixed(1)}) and ${(bytes / 1e3).toFixed(1)} kB`);
  console.log(`${tiles} take ${((seconds * tiles) / 3600).toFixed(0)} core-hours and ${((bytes * tiles) / 1e9).toFixed(0)} GB`);
}

console.log(job.join(' '));
({ balance, planet })[question]();
