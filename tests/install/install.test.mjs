// Builds a clone of the last commit, deletes the clone, and uses what was installed from it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { daemonFor } from '../support/daemon.mjs';
import { scratchFolder } from '../support/files.mjs';

const installedFiles = [
  'bin/noisetile',
  'include/noisetile.h',
  'lib/libnoisetile.a',
  'lib/libnoisetile.so',
  'lib/libnoisetile.so.1',
  'lib/pkgconfig/noisetile.pc',
  'share/doc/noisetile/NOTICES',
  'share/man/man1/noisetile.1',
  'share/noisetile/world.schema.json',
];

function shell(command, ...args) {
  // Other tests cover the wider kernels.
  const env = { ...process.env, MAKEFLAGS: `-j${os.cpus().length} ISAS=baseline` };
  return execFileSync(command, args, { env, stdio: 'pipe', encoding: 'utf8', maxBuffer: 1 << 26 });
}

const filesIn = (folder) =>
  shell('find', folder, '!', '-type', 'd', '-printf', '%P\\n').split('\n').filter(Boolean).sort();

/** Runs from the root folder, so that no relative path can reach this checkout. */
async function assertServes(t, prefix) {
  const inPlaceOfTheBuilt = 'cd / && shift && exec "$0" "$@"';
  const wrapper = ['sh', '-c', inPlaceOfTheBuilt, path.join(prefix, 'bin/noisetile')];
  const daemon = await daemonFor(t, [], { wrapper });
  for (const target of ['/tile?type=perlin', '/tiles/2/1/1.png?world=earth&layer=relief']) {
    assert.equal((await daemon.body(target)).toString('latin1', 1, 4), 'PNG');
  }
  assert.match(String(await daemon.body('/')), /<html/);
  assert.match(String(await daemon.body('/assets/maplibre-gl.mjs')), /MapLibre GL JS/);
}

/** `settings` lead pkg-config to the files, which may have spaces in their names. */
function assertLinks(folder, libraries, settings = '') {
  const flags = `$(PKG_CONFIG_PATH="$1/pkgconfig" ${settings} pkg-config --cflags --libs noisetile)`;
  const build = `eval "cc tests/library/client/client.c ${flags} -o $0/client"`;
  const use = 'LD_LIBRARY_PATH=$1 "$0/client" encode world=earth size=8';
  assert.match(shell('sh', '-c', `${build} && ${use}`, folder, libraries), /^.PNG/);
}

test('installing', async (t) => {
  const folder = scratchFolder(t);
  const [clone, prefix, stage, root] = ['clone', 'my prefix', 'stage', 'root'].map((name) =>
    path.join(folder, name),
  );
  shell('git', 'clone', '-q', pathToFileURL('.').href, clone);
  shell('make', '-C', clone, 'install', `PREFIX=${prefix}`);
  shell('make', '-C', clone, 'deb');
  const built = fs.readdirSync(`${clone}/build`).find((name) => name.endsWith('.deb'));
  const deb = path.join(folder, built);
  fs.renameSync(`${clone}/build/${built}`, deb);

  await t.test('DESTDIR stages the files, and uninstall removes them', () => {
    shell('make', '-C', clone, 'install', `DESTDIR=${stage}`);
    assert.deepEqual(filesIn(`${stage}/usr/local`), installedFiles);
    shell('make', '-C', clone, 'uninstall', `DESTDIR=${stage}`);
    assert.deepEqual(filesIn(stage), []);
  });

  fs.rmSync(clone, { recursive: true });

  const writeSite = (from) => shell(`${from}/bin/noisetile`, 'site', 'world=moon', 'layer=height', '-o', `${folder}/site`);

  await t.test('a build without WebAssembly says how to get it', () => {
    assert.throws(() => writeSite(prefix), /run `make wasm`/);
  });

  await t.test('what a clone installed serves a tile, the page and earth', (t) =>
    assertServes(t, prefix),
  );

  await t.test('and its library links', () => assertLinks(folder, `${prefix}/lib`));

  await t.test('so does the .deb, whose dependencies apt can meet', async (t) => {
    assert.match(shell('dpkg-deb', '--field', deb, 'Depends'), /libmicrohttpd/);
    assert.match(shell('apt-get', '--simulate', 'install', deb), /^Inst noisetile /m);
    fs.mkdirSync(`${root}/var/lib/dpkg`, { recursive: true });
    const apart = [`--root=${root}`, '--log=/dev/null', '--force-not-root,bad-path,depends'];
    shell('dpkg', ...apart, '--install', deb);
    await assertServes(t, `${root}/usr`);
    writeSite(`${root}/usr`);
    assert.ok(filesIn(`${folder}/site`).some((name) => name.endsWith('noisetile.wasm')));
    const architecture = shell('dpkg-architecture', '-qDEB_HOST_MULTIARCH').trim();
    const keep = 'PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1';
    assertLinks(folder, `${root}/usr/lib/${architecture}`, `${keep} PKG_CONFIG_SYSROOT_DIR=${root}`);
  });

  await t.test('the man page is clean, and lists flags and parameters', () => {
    const page = `${prefix}/share/man/man1/noisetile.1`;
    const shown = spawnSync('groff', ['-man', '-ww', '-Tascii', '-P-cbu', page]);
    assert.equal(String(shown.stderr), '');
    for (const word of ['--cache-mb', '--bbox', 'lacunarity']) {
      assert.ok(shown.stdout.includes(word), word);
    }
  });

  await t.test('the notices cover MapLibre and what it bundles', () => {
    const notices = fs.readFileSync(`${prefix}/share/doc/noisetile/NOTICES`, 'utf8');
    assert.match(notices, /==== maplibre-gl [\d.]+ ====\s+Copyright/);
    assert.match(notices, /==== earcut [\d.]+ ====\s+ISC/);
  });
});
