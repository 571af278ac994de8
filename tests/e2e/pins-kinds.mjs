// The kinds of line in pins.txt: what each measures, and how far float rounding may move that.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { gdalPixels } from '../support/files.mjs';
import { readGlb } from '../support/glb.mjs';
import { decodeTile, lengthOf } from '../support/vector.mjs';

/** Faster kernels may round differently, and no more. */
const HEIGHT_ERROR = 2e-6;
const SLOPE_ERROR = 1e-3;
const METRES_ERROR = HEIGHT_ERROR * 16000;

const spell = (number) => String(Number(number.toPrecision(8)));
const queryOf = (target) => new URLSearchParams(target.split('?')[1]);
const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** The mean and three samples. These catch a change of place or order, and the mean a slight bias. */
function summarise(samples) {
  const chosen = [0.13, 0.47, 0.81].map((share) => samples[Math.floor(share * samples.length)]);
  return [sumOf(samples) / samples.length, ...chosen].map(spell).join();
}

/** Whether two summaries agree. `step` is the gap between a sample's values, if it is rounded. */
function isSummaryKept(found, pinned, { step = 0, error }) {
  const before = pinned.split(',');
  const [mean, ...samples] = found.split(',').map((value, i) => Math.abs(value - before[i]));
  // The error may tip a sample over to the next step, but seldom.
  const isSampleKept = (change) => Math.min(change, Math.abs(change - step)) <= error;
  return mean <= error + step / 100 && samples.every(isSampleKept);
}

/** A world's name: its revision, and that of its layers without cover. */
const world = {
  async measure(daemon, target) {
    const { worlds } = await daemon.json('/worlds');
    const { tiles } = await daemon.json(`/tile.json?world=${target}`);
    return [worlds.find(({ name }) => name === target).rev, queryOf(tiles[0]).get('_rev')];
  },
  isKept: (found, pinned) => found.join() === pinned.join(),
};

/** A point, or a tile with no layer: a height and its two derivatives. */
const terrain = {
  async measure(daemon, target) {
    if (target.startsWith('/point')) {
      const { height, gradient } = await daemon.json(target);
      return [height, ...gradient].map(spell);
    }
    const heights = await daemon.body(`${target}&format=raw&depth=32`);
    const slopes = await daemon.body(`${target}&format=raw&depth=32&layer=gradient`);
    const pixel = Math.floor((heights.length / 4) * 0.3); // away from the edges and diagonals
    const gradient = [0, 4].map((at) => slopes.readFloatLE(8 * pixel + at));
    return [heights.readFloatLE(4 * pixel), ...gradient].map(spell);
  },
  isKept(found, pinned) {
    const [h, du, dv] = found.map((number, i) => number - pinned[i]);
    const slope = Math.hypot(pinned[1], pinned[2]);
    return Math.abs(h) < HEIGHT_ERROR && Math.hypot(du, dv) <= SLOPE_ERROR * slope;
  },
};

/** The layers whose three bytes are one number, and the metres in its unit. */
const ELEVATION_UNITS = { 'terrain-rgb': 0.1, terrarium: 1 / 256 };

function decodePng(body) {
  const pnm = execFileSync('pngtopam', { input: body });
  const [header, width, height, top] = pnm.toString('latin1').match(/^P.\s(\d+) (\d+)\s(\d+)\s/);
  const depth = Math.log2(Number(top) + 1);
  const bytes = pnm.subarray(header.length);
  return { pixels: width * height, depth, bytes: depth === 16 ? bytes.swap16() : bytes };
}

function decodeTiff(body) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'noisetile-test-'));
  fs.writeFileSync(path.join(folder, 'a.tif'), body);
  const bytes = gdalPixels(path.join(folder, 'a.tif'));
  fs.rmSync(folder, { recursive: true });
  return bytes;
}

/** A tile's samples, as one array for each channel. */
function decode(body, query) {
  const bare = { raw: (bytes) => bytes, tiff: decodeTiff }[query.get('format')];
  const { pixels, depth, bytes } = bare
    ? { pixels: query.get('size') ** 2, depth: Number(query.get('depth')), bytes: bare(body) }
    : decodePng(body);
  const size = query.get('layer') in ELEVATION_UNITS ? 3 : depth / 8;
  const read = {
    1: (at) => bytes[at],
    2: (at) => bytes.readUInt16LE(at),
    3: (at) => bytes.readUIntBE(at, 3),
    4: (at) => bytes.readFloatLE(at),
  }[size];
  const count = bytes.length / size / pixels;
  const channels = Array.from({ length: count }, (_, channel) =>
    Array.from({ length: pixels }, (_, pixel) => read((pixel * count + channel) * size)),
  );
  return { shape: `${pixels}x${count}x${depth}`, channels };
}

/** In units of a sample: the gap between its values, and the error before it is rounded to one. */
function accuracyOf(query, depth) {
  const layer = query.get('layer');
  const spanOf = (name, usual) => {
    const [low, high] = (query.get(name) ?? usual).split(',');
    return Math.abs(high - low);
  };
  const unit = ELEVATION_UNITS[layer];
  if (unit || layer === 'elevation') {
    const error = (HEIGHT_ERROR * spanOf('elevation', '-8000,8000')) / (unit ?? 1);
    return { step: unit ? query.get('precision') / unit || 1 : 0, error };
  }
  const error = layer === 'height' ? HEIGHT_ERROR / spanOf('range', '0,1') : SLOPE_ERROR;
  return depth === 32 ? { step: 0, error } : { step: 1, error: error * (2 ** depth - 1) };
}

/**
 * A tile or window with a layer: its shape, then a summary of each channel.
 * A raw or TIFF target must be square, and state its size and depth.
 */
const picture = {
  async measure(daemon, target) {
    const { shape, channels } = decode(await daemon.body(target), queryOf(target));
    return [shape, ...channels.map(summarise)];
  },
  isKept([shape, ...found], [pinnedShape, ...pinned], target) {
    const accuracy = accuracyOf(queryOf(target), Number(shape.split('x')[2]));
    return shape === pinnedShape && found.every((one, i) => isSummaryKept(one, pinned[i], accuracy));
  },
};

/**
 * A vector tile: for each layer, the length of its lines or rings, or the count of its points.
 * For waterways, also the sums of their flows and widths.
 */
const features = {
  async measure(daemon, target) {
    const layers = decodeTile(await daemon.body(target));
    const sizeOf = ({ paths }) => sumOf(paths.map((path) => lengthOf(path) || 1));
    const fields = layers.waterway ? ['flow', 'width'] : [];
    return [
      ...Object.entries(layers).map(([name, all]) => `${name}=${Math.round(sumOf(all.map(sizeOf)))}`),
      ...fields.map((name) => `${name}=${spell(sumOf(layers.waterway.map((line) => line[name])))}`),
    ];
  },
  isKept: (found, pinned) =>
    found.every((layer, i) => {
      const [[name, size], [pinnedName, pinnedSize]] = [layer, pinned[i]].map((x) => x.split('='));
      return name === pinnedName && Math.abs(size - pinnedSize) <= 1e-3 * pinnedSize;
    }),
};

/** A quantized mesh: summaries of its vertices' metres, and of the two bytes of their normals. */
const mesh = {
  async measure(daemon, target) {
    const body = await daemon.body(target);
    const [lowest, highest] = [24, 28].map((at) => body.readFloatLE(at));
    const count = body.readUInt32LE(88);
    const eachVertex = (read) => Array.from({ length: count }, (_, i) => read(i));
    let code = 0;
    const metres = eachVertex((i) => {
      const zigzag = body.readUInt16LE(92 + 2 * (2 * count + i));
      code += (zigzag >> 1) ^ -(zigzag & 1);
      return lowest + ((highest - lowest) * code) / 32767;
    });
    const normals = [0, 1].map((axis) => eachVertex((i) => body.at(2 * (i - count) + axis)));
    return [metres, ...normals].map(summarise);
  },
  isKept: (found, pinned) =>
    found.every((one, i) =>
      isSummaryKept(one, pinned[i], i === 0 ? { error: METRES_ERROR } : { step: 1, error: 0 }),
    ),
};

/** A level: summaries of the metres of its ground's north side, which is never simplified, and of its things. */
const level = {
  async measure(daemon, target) {
    const nodes = readGlb(await daemon.body(target));
    const north = nodes.ground.POSITION.filter((_, i) => nodes.ground.TEXCOORD_0[i][1] === 0);
    const things = Object.values(nodes).flatMap((node) => node.TRANSLATION ?? []);
    const lists = [north.sort(([a], [b]) => a - b).map(([, y]) => y), things.map(([x]) => x)];
    return lists.map(summarise);
  },
  isKept: (found, pinned) => found.every((one, i) => isSummaryKept(one, pinned[i], { error: METRES_ERROR })),
};

/** /points: summaries of the elevations, the slopes and each channel. */
const profile = {
  async measure(daemon, target) {
    const { elevation, slope, channels = {} } = await daemon.json(target);
    return [elevation, slope, ...Object.values(channels)].map(summarise);
  },
  isKept: (found, pinned) =>
    found.every((one, i) => isSummaryKept(one, pinned[i], { error: i ? SLOPE_ERROR : METRES_ERROR })),
};

export function kindOf(target) {
  if (!target.startsWith('/')) {
    return world;
  }
  if (target.startsWith('/cesium/')) {
    return mesh;
  }
  if (target.startsWith('/points')) {
    return profile;
  }
  if (queryOf(target).get('format') === 'glb') {
    return level;
  }
  if (queryOf(target).get('layer') === 'vector') {
    return features;
  }
  return queryOf(target).has('layer') ? picture : terrain;
}
