// Usage: node tests/docs/world-pictures.mjs SCRATCH_FOLDER
// Renews the pictures in docs/worlds.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { islandPicture } from '../browser/island-picture.mjs';
import { program } from '../support/daemon.mjs';
import { SKETCH, stepViews, writeSteps } from './world-steps.mjs';

const folder = process.argv[2];
let count = 0;

/** A function that gives the file of a view, at this size. */
const renderAt = (size) => (view) => {
  const file = path.join(folder, `view${count++}.png`);
  const flags = ['--quiet', 'true', '--worlds', folder, '-o', file];
  execFileSync(program, ['render', ...flags, view, `size=${size}`]);
  return file;
};

const relief = (view) => `world=${view}&layer=relief`;

function drawStrip(name, geometry, files, tile = 'x1') {
  const layout = ['-tile', tile, '-geometry', geometry, '-quality', '85', '-strip'];
  execFileSync('montage', [...files, ...layout, `docs/images/${name}.jpg`]);
}

writeSteps(folder);
const photographs = ['tellus&center=8,-18&extent=11000000', 'terra&z=5&x=14&y=14', 'haven'].map((view) => `world=${view}&layer=satellite`);
const builtIn = [
  'earth&z=3&x=2&y=3',
  'islands&z=5&x=3&y=18',
  'canyons&z=9&x=78&y=262',
  'moon&z=3&x=4&y=3',
];
drawStrip('worlds', '224x224+2+0', [...photographs, ...builtIn.map(relief)].map(renderAt(512)));
const planets = [0, 4, 9].map((seed) => relief(`tellus&seed=${seed}&projection=geographic&detail=1`));
drawStrip('tellus', '600x300+2+0', planets.map(renderAt(900)));
const links = fs.readFileSync('docs/worlds.md', 'utf8').matchAll(/\?(world=tellus[^#]*)#([\d.]+)\/([-\d.]+)\/([-\d.]+)/g);
const landforms = [...links].map(([, query, zoom, lat, lon]) => {
  const extent = (40075e3 * Math.cos((lat * Math.PI) / 180) * 400) / 512 / 2 ** zoom; // of 400 px on the page
  return `${query}${query.includes('layer') ? '' : '&layer=satellite'}&center=${lon},${lat}&extent=${extent}`;
});
drawStrip('landforms', '400x400+2+2', landforms.map(renderAt(512)), '4x');
drawStrip('world-steps', '400x400+2+0', [SKETCH, ...stepViews().map(renderAt(800))]);
const avalon = ['center=5,15&extent=12000000', 'center=8,14&extent=400000'].map((view) => relief(`avalon1&${view}`));
drawStrip('avalon', '512x512+2+0', ['docs/examples/map.png', ...avalon.map(renderAt(880))]);
const village = ['center=2900,5700&extent=1500&layer=satellite', 'center=2780,5650&extent=850&layer=hillshade'];
drawStrip('village', '640x640+2+0', village.map((view) => `world=village1&${view}`).map(renderAt(1280)));
drawStrip('world-examples', '640x640+2+0', ['volcano1', 'dunes1'].map(relief).map(renderAt(1280)));

const photograph = path.join(folder, 'isle.png');
fs.writeFileSync(photograph, await islandPicture());
drawStrip('isle', '1600x700+0+0', [photograph]);
