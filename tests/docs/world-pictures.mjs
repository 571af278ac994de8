// Usage: node tests/docs/world-pictures.mjs SCRATCH_FOLDER
// Renders the two strips of pictures in docs/worlds.md.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { program } from '../support/daemon.mjs';
import { pageView, writeSteps } from './world-steps.mjs';

const folder = process.argv[2];

function drawStrip(name, views) {
  const files = views.map((view, index) => {
    const file = path.join(folder, `${name}${index}.png`);
    execFileSync(program, ['render', '--quiet', 'true', '--worlds', folder, ...view, '-o', file]);
    return file;
  });
  const layout = ['-tile', 'x1', '-geometry', '320x320+2+0', '-quality', '85', '-strip'];
  execFileSync('montage', [...files, ...layout, `docs/images/${name}.jpg`]);
}

drawStrip(
  'world-steps',
  writeSteps(folder).map((name) => [`world=${name}`, ...pageView()]),
);
drawStrip(
  'worlds',
  [
    'world=earth z=3 x=2 y=3',
    'world=islands z=5 x=3 y=18',
    'world=canyons z=9 x=78 y=262',
    'world=moon z=3 x=4 y=3',
  ].map((view) => [...view.split(' '), 'layer=relief', 'size=512']),
);
