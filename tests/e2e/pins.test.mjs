// A URL keeps its terrain. Each line of pins.txt is a target, then what it gave at release: a
// world's revision, or a height and its two derivatives. To pin a new target, add it alone on a line
// and run `make pins`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { daemonFor } from '../support/daemon.mjs';

const file = new URL('pins.txt', import.meta.url);
const pins = fs
  .readFileSync(file, 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(' '));

/** Of a tile, this takes one pixel, away from its edges and diagonals. */
async function sample(daemon, target) {
  if (target.startsWith('/point')) {
    const { height, gradient } = await daemon.json(target);
    return [height, ...gradient];
  }
  const heights = await daemon.body(`${target}&format=raw&depth=32`);
  const slopes = await daemon.body(`${target}&format=raw&depth=32&layer=gradient`);
  const pixel = Math.floor((heights.length / 4) * 0.3);
  return [heights.readFloatLE(4 * pixel), ...[0, 4].map((at) => slopes.readFloatLE(8 * pixel + at))];
}

async function measure(daemon, target) {
  if (target.startsWith('/')) {
    return (await sample(daemon, target)).map((number) => number.toPrecision(8));
  }
  const { worlds } = await daemon.json('/worlds');
  return [worlds.find(({ name }) => name === target).rev];
}

/** Faster kernels may round differently, and no more. */
function isKept(found, pinned) {
  if (found.length === 1) {
    return found[0] === pinned[0];
  }
  const [h, du, dv] = found.map((number, i) => number - pinned[i]);
  return Math.abs(h) < 2e-6 && Math.hypot(du, dv) <= 1e-3 * Math.hypot(pinned[1], pinned[2]);
}

test('pinned URLs keep their terrain', async (t) => {
  const daemon = await daemonFor(t);
  const lines = [];
  const changed = [];
  for (const [target, ...pinned] of pins) {
    const found = await measure(daemon, target);
    const line = [target, ...(isKept(found, pinned) ? pinned : found)].join(' ');
    lines.push(`${line}\n`);
    if (!isKept(found, pinned)) {
      changed.push(line);
    }
  }
  if (process.env.REWRITE_PINS) {
    fs.writeFileSync(file, lines.join(''));
  } else {
    assert.deepEqual(changed, []);
  }
});

test('every built-in world is pinned', async (t) => {
  const { worlds } = await (await daemonFor(t)).json('/worlds');
  const named = pins.map(([target]) => target).filter((target) => !target.startsWith('/'));
  assert.deepEqual(named.sort(), worlds.map(({ name }) => name).sort());
});
