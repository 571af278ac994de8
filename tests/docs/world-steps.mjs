// The world that docs/worlds.md builds.
import fs from 'node:fs';
import path from 'node:path';

/** Writes it into `folder` as it stands after each step, and returns the names of those worlds. */
export function writeSteps(folder) {
  const page = fs.readFileSync('docs/worlds.md', 'utf8');
  const [first, ...additions] = [...page.matchAll(/^```json\r?\n(.*?)^```/gms)].map(
    ([, text]) => text,
  );
  const world = JSON.parse(first);
  return ['', ...additions].map((nodes, index) => {
    Object.assign(world.nodes, JSON.parse(`{${nodes}}`));
    world.output = Object.keys(world.nodes).at(-1);
    const name = `step${index + 1}`;
    fs.writeFileSync(path.join(folder, `${name}.json`), JSON.stringify(world));
    return name;
  });
}

/** The tile that the page tells its reader to render. */
export function pageView() {
  return fs
    .readFileSync('docs/worlds.md', 'utf8')
    .match(/world=isle (.*) -o/)[1]
    .split(' ');
}
