// The page's layout on small screens.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { withServerAndBrowser } from "./suite.mjs";

const PHONES = [[390, 664], [667, 375], [320, 568], [568, 320]];

const PARTS = [
  "#search", "#labels", "#solid", "#peak", "#home", ".maplibregl-ctrl-group", "#notice", "#inspector", "#legend", "#scale", "#timeline",
  "#panel > header", "#reseed", "#use",
];

/** Runs in the page. */
function findFaults(selectors) {
  const parts = selectors.map((name) => ({ name, box: document.querySelector(name).getBoundingClientRect() }));
  return parts.flatMap(({ name, box: a }, i) => [
    ...(a.width > 0 && a.height >= 14 ? [] : [`${name} has no room`]),
    ...(a.left >= 0 && a.top >= 0 && a.right <= innerWidth && a.bottom <= innerHeight ? [] : [`${name} is cut off`]),
    ...parts
      .slice(0, i)
      .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((other) => `${name} overlaps ${other.name}`),
  ]);
}

describe("the page on a phone", () => {
  const { open } = withServerAndBrowser();

  it("keeps its parts apart, with all of them showing, and folds the sheet and the legend", async (t) => {
    const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
    const { page, button, field, type, settle, read } = await open(t, "/?world=earth&layer=landcover#3/10/20", phone);
    await page.locator("#map canvas").tap({ position: { x: 130, y: 128 } });
    await read("Height");
    assert.deepEqual(await page.evaluate(findFaults, ["#inspector", "#pin"]), []);
    assert.ok(await field("seed").isHidden());
    await button("Terrain").tap();
    await type("seed", "abc");
    await type("time", "soon");

    for (const [width, height] of PHONES) {
      await page.setViewportSize({ width, height });
      await settle();
      const parts = width > 320 ? PARTS : PARTS.slice(2); // the open sheet leaves that no room for the search
      assert.deepEqual(await page.evaluate(findFaults, parts), [], `${width} by ${height}`);
      if (height > width) {
        await button("Terrain").tap();
        assert.deepEqual(await page.evaluate(findFaults, PARTS), [], `${width} by ${height}, folded`);
        await button("Terrain").tap();
      }
    }

    await page.getByText("Legend", { exact: true }).tap();
    assert.ok(await page.locator("#cover").isHidden());
  });
});
