// The check of includes and rings, on small projects that each break one rule.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../support/files.mjs';

const script = path.resolve('config/make/check-structure.sh');

const sound = {
  'docs/development.md': '| `src/high` | calls |\n| `src/low` | is called |\n',
  'src/high/top.h': '#include "low/a.h"\n',
  'src/low/a.h': '#include "b.h"\n',
  'src/low/b.h': '#include <stddef.h>\n',
  'src/low/a.c': 'void b(void); void a(void) { b(); }\n',
  'src/low/b.c': 'void b(void) {}\n',
};

function check(t, changes) {
  const cwd = scratchFolder(t);
  for (const [name, text] of Object.entries({ ...sound, ...changes })) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const command = 'cc -c src/low/*.c && bash "$0" a.o b.o';
  return spawnSync('sh', ['-c', command, script], { cwd, encoding: 'utf8' });
}

test('a sound project passes', (t) => {
  const { status, stderr } = check(t, {});
  assert.deepEqual([status, stderr], [0, '']);
});

const upward = /src\/low\/c.h includes src\/high\/top.h/;
for (const [fault, changes, message] of [
  ['an upward include', { 'src/low/c.h': '#include "high/top.h"\n' }, upward],
  ['one in angle brackets', { 'src/low/c.h': '#include <high/top.h>\n' }, upward],
  ['one by a relative path', { 'src/low/c.h': '#include "../high/top.h"\n' }, upward],
  ['an unlisted module', { 'src/new/c.h': '#include "low/a.h"\n' }, /src\/new is not among/],
  ['a ring of headers', { 'src/low/b.h': '#include "low/a.h"\n' }, /a\.h.*headers/s],
  ['a ring of objects', { 'src/low/b.c': 'void a(void); void b(void) { a(); }' }, /a\.o.*objects/s],
]) {
  test(`${fault} fails`, (t) => {
    const { status, stderr } = check(t, changes);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}
