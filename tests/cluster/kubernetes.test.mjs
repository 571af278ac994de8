// config/export-job.yaml, against Kubernetes' schema. No cluster runs it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Job } from 'kubernetes-models/batch/v1/Job';
import { PersistentVolumeClaim } from 'kubernetes-models/v1/PersistentVolumeClaim';
import { parseAllDocuments } from 'yaml';
import { program } from '../support/daemon.mjs';
import { scratchFolder } from '../support/files.mjs';

const objects = parseAllDocuments(fs.readFileSync('config/export-job.yaml', 'utf8')).map((document) => document.toJS());

/** The schema lets unknown keys pass. A key that it knows is one whose value can be wrong. */
function assertKeysAreKnown(value, validate) {
  for (const [key, member] of typeof value === 'object' ? Object.entries(value) : []) {
    value[key] = [[]];
    assert.throws(validate, `the schema has no ${key}`);
    value[key] = member;
    assertKeysAreKnown(member, validate);
  }
}

test('the objects follow the schema, and have no key that it lacks', () => {
  assert.deepEqual(objects.map(({ kind }) => kind), ['PersistentVolumeClaim', 'Job', 'Job']);
  for (const { apiVersion, kind, ...rest } of objects) {
    const Model = { Job, PersistentVolumeClaim }[kind];
    assert.equal(apiVersion, Model.apiVersion);
    new Model(rest).validate();
    assertKeysAreKnown(rest, () => new Model(rest).validate());
  }
});

test("the containers' commands, run here on a small pyramid, make an archive", (t) => {
  const [, { spec }, merge] = objects;
  const cwd = scratchFolder(t);
  fs.symlinkSync(program, path.join(cwd, 'noisetile'));
  const options = { cwd, env: { ...process.env, PATH: `${cwd}:${process.env.PATH}` }, stdio: 'pipe' };
  for (let index = 0; index < spec.completions; index++) {
    const args = spec.template.spec.containers[0].args.map((word) => word.replace('$(JOB_COMPLETION_INDEX)', index));
    execFileSync('noisetile', [...args, '--zoom=0-1'], options);
  }
  const [shell, ...words] = merge.spec.template.spec.containers[0].command;
  execFileSync(shell, words, options);
  assert.match(fs.readFileSync(path.join(cwd, 'planet.pmtiles'), 'latin1'), /^PMTiles/);
});
