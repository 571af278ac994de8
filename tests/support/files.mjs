// Files that the tests make, and read back with other people's programs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { run } from './daemon.mjs';

/** An empty folder that lasts as long as test `t`. */
export function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'noisetile-test-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs an export that must succeed, and returns what it said. */
export function exportTo(output, ...words) {
  const result = run(['export', ...words, '-o', output]);
  assert.equal(result.status, 0, result.stderr);
  return result.stderr;
}

/** The samples that GDAL reads from a file, laid out as `format=raw` has them. */
export function gdalPixels(file, ...flags) {
  const raw = `${file}.bip`;
  const interleaved = ['-of', 'ENVI', '-co', 'INTERLEAVE=BIP'];
  execFileSync('gdal_translate', ['-q', ...interleaved, ...flags, file, raw]);
  return fs.readFileSync(raw);
}
