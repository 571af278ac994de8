import assert from 'node:assert/strict';
import { test } from 'node:test';

import { pageView, writeSteps } from '../docs/world-steps.mjs';
import { daemonFor } from '../support/daemon.mjs';
import { scratchFolder } from '../support/files.mjs';

test('each step of docs/worlds.md loads, and changes the picture', async (t) => {
  const folder = scratchFolder(t);
  const names = writeSteps(folder);
  const daemon = await daemonFor(t, ['--worlds', folder]);
  const pictures = new Set();
  for (const name of names) {
    const reply = await daemon.get(`/tile?world=${name}&${pageView().join('&')}`);
    assert.equal(reply.status, 200);
    pictures.add(reply.headers.etag);
  }
  assert.equal(pictures.size, 5);
});
