// Usage: screenshots.mjs FOLDER [NAME…]
// Takes the docs' pictures of the page. To change one, frame it in a browser and paste its address.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";

import { startDaemon } from "../support/daemon.mjs";
import { launch, openMap } from "./browser.mjs";

const PICTURES = [
  { name: "globe", address: "/" },
  { name: "mountains", address: "/", findPeak: true },
  { name: "atlas", address: "/?world=terra&layer=vector#11/20/-50" },
];

// A large 3D view can take minutes in software.
const WINDOW = { viewport: { width: 1440, height: 840 }, timeout: 900_000 };

const [folder, ...names] = process.argv.slice(2);
const wanted = PICTURES.filter(({ name }) => names.length === 0 || names.includes(name));
const daemon = await startDaemon();
const browser = await launch();
await mkdir(folder, { recursive: true });

for (const { name, address, findPeak } of wanted) {
  const { page, settle } = await openMap(browser, daemon.url + address, WINDOW);
  if (findPeak) {
    await page.getByRole("button", { name: "Find a peak" }).click();
    await page.waitForURL(/\/3d$/);
    await page.mouse.move(0, 0);
    await settle();
  }
  const path = join(folder, `${name}.jpg`);
  await page.screenshot({ path, quality: 85 });
  console.log(`${path}: ${page.url().slice(daemon.url.length)}`);
  await page.close();
}
await Promise.all([browser.close(), daemon.stop()]);
