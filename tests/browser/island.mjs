// The three.js recipe of docs/engines.md, run on a page of another origin than the server's.
import { newTab } from "./browser.mjs";
import { recipesUnder } from "./recipes.mjs";
import { serveScript } from "./sites.mjs";

/** The flags of a server that has the recipe's world. */
export const EXAMPLES = ["--worlds", "docs/examples"];

/** Runs the recipe against the server at `url`. `recipe` is a handle on what it made. */
export async function loadIsland(browser, url) {
  const [code] = recipesUnder("three.js", url, "docs/engines.md");
  const made = "{ THREE, tile, paints, island, groundAt }";
  const site = await serveScript(`${code} window.recipe = ${made};`);
  try {
    const { page, errors } = await newTab(browser);
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    const loaded = page.goto(site.url).then(() => page.waitForFunction(() => window.recipe));
    return { recipe: await Promise.race([loaded, failed]), errors };
  } finally {
    site.stop();
  }
}
