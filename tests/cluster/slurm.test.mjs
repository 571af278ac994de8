// config/export.sbatch, on a real Slurm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { program, run, until } from '../support/daemon.mjs';
import { exportTo, scratchFolder } from '../support/files.mjs';
import { slurmFor } from './slurm.mjs';

const job = ['world=earth', 'layer=terrarium', 'size=16', '--zoom=0-7'];

test('an array job, with one task killed and requeued, merges into the export of one run', async (t) => {
  const { folder, command } = await slurmFor(t);
  const file = (name) => path.join(folder, name);
  const submit = (...args) => command('sbatch', '--parsable', ...args);
  const states = (id) => command('squeue', '--noheader', '--array', '--states=all', '--sort=i', '--format=%T', `--jobs=${id}`).split('\n');
  const reach = (id, ...wanted) => until(() => sleep(100).then(() => `${states(id)}` === `${wanted}`), `job ${id} to be ${wanted}`);
  fs.writeFileSync(file('noisetile'), `#!/bin/sh\necho $$ >task$SLURM_ARRAY_TASK_ID.pid\nexec '${program}' "$@"\n`, { mode: 0o755 });

  const array = submit('--array=0-2', '--cpus-per-task=1', path.resolve('config/export.sbatch'), 'parts', ...job);
  const parts = [0, 1, 2].map((index) => file(`parts/${index}.mbtiles`));
  // That is more than one batch of tiles, and far fewer than all.
  await until(() => fs.statSync(parts[1], { throwIfNoEntry: false })?.size > 1e6);
  process.kill(Number(fs.readFileSync(file('task1.pid'))), 'SIGKILL');
  await reach(array, 'COMPLETED', 'FAILED', 'COMPLETED');
  assert.match(run(['merge', ...parts, '-o', file('planet.pmtiles')]).stderr, /1\/3 is unfinished/);

  command('scontrol', 'requeue', `${array}_1`);
  const merge = submit(`--dependency=afterany:${array}`, '--wrap', 'noisetile merge parts/*.mbtiles -o planet.pmtiles');
  const whole = path.join(scratchFolder(t), 'planet.pmtiles');
  exportTo(whole, ...job);
  await reach(merge, 'COMPLETED');
  assert.match(fs.readFileSync(file(`slurm-${array}_1.out`), 'utf8'), /: [1-9]\d* new, [1-9]\d* there already/);
  assert.ok(fs.readFileSync(file('planet.pmtiles')).equals(fs.readFileSync(whole)));

  const again = submit('--array=2', '--cpus-per-task=1', '--export=ALL,SHARDS=3', path.resolve('config/export.sbatch'), 'parts', ...job);
  await reach(again, 'COMPLETED');
  assert.match(fs.readFileSync(file(`slurm-${again}_2.out`), 'utf8'), /Shard 2\/3 .*\n.*: 0 new/);
});
