// Usage: screenshots.mjs FOLDER [NAME…]
// Takes the docs' pictures of the page. To change one, frame it in a browser and paste its address.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";

import { startDaemon } from "../support/daemon.mjs";
import { launch, openMap } from "./browser.mjs";

const PICTURES = {
  globe: "/?world=tellus&layer=satellite#2.45/-8/8",
  mountains: "/?world=tellus&layer=satellite#11.2/-30.95/30.93/165/74/3d",
  atlas: "/?world=tellus&layer=vector#4.4/-24/20",
};

// A large 3D view can take minutes in software.
const WINDOW = { viewport: { width: 1440, height: 840 }, deviceScaleFactor: 1, timeout: 900_000 };

const [folder, ...names] = process.argv.slice(2);
const daemon = await startDaemon();
const browser = await launch();
await mkdir(folder, { recursive: true });

for (const name of names.length > 0 ? names : Object.keys(PICTURES)) {
  const { page } = await openMap(browser, daemon.url + PICTURES[name], WINDOW);
  const path = join(folder, `${name}.jpg`);
  await page.screenshot({ path, quality: 85 });
  console.log(path);
  await page.close();
}
await Promise.all([browser.close(), daemon.stop()]);
