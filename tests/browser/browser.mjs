// A browser with software WebGL, and a driver for the map page.
import { chromium, firefox } from "playwright-core";

// Software rendering on a busy machine is slow, and only a failing test waits this long.
const PATIENCE_MS = 120_000;

/** Plain noise, which is the quickest to draw. */
export const PLAIN = "/?layer=relief#3/10/20";

/** Drawing in software is slow, so this leaves the map a small strip beside the panel. */
export const SMALL = { viewport: { width: 650, height: 220 } };

/** The same layout, with a quarter of the pixels to draw. `openMap` starts from this. */
export const COARSE = { deviceScaleFactor: 0.5 };

/** Firefox if $FIREFOX names it. That has no WebGL when headless, so it needs a display. */
export function launch() {
  if (process.env.FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      headless: false,
      firefoxUserPrefs: { "webgl.force-enabled": true },
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM || undefined,
    // The emulated GPU is for WebGL alone: it is slow at putting the page together.
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-quic"],
  });
}

/** A page of its own context, with lists of its console errors and its requests' URLs. */
export async function newTab(browser, { timeout = PATIENCE_MS, ...options } = {}) {
  const viewport = { width: 720, height: 420 };
  const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...options });
  const errors = [];
  const requests = [];
  page.setDefaultTimeout(timeout);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(new URL(request.url())));
  return { page, errors, requests };
}

/** The canvas of the map `window.shown`, which must not be tainted, as numbers 0xAABBGGRR. */
export function readPixels(page) {
  return page.evaluate(() => {
    window.shown.redraw?.(true);
    const context = new OffscreenCanvas(300, 240).getContext("2d");
    context.drawImage(document.querySelector("#map canvas"), 0, 0);
    return new Uint32Array(context.getImageData(0, 0, 300, 240).data.buffer);
  });
}

export const countColours = async (page) => new Set(await readPixels(page)).size;

export const numberIn = (text) => parseFloat(text.replaceAll(",", "").replace("−", "-"));

/** Holds back the requests that match, until `release` is called. */
export async function holdBack(page, pattern) {
  const held = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, async (route) => {
    held.push(route.request().url());
    await released;
    await route.continue();
  });
  return { held, release };
}

/** Opens the map page, and waits for its first picture. */
export async function openMap(browser, url, options) {
  const tab = await newTab(browser, { ...COARSE, ...options });
  const { page } = tab;
  await page.goto(url);
  const getExplorer = () =>
    page.evaluateHandle(async () => (await import(new URL("assets/main.js", location))).explorer);
  const explorer = await getExplorer();
  const settle = () => page.locator('#map[aria-busy="false"]').waitFor();
  const field = (name) => page.getByLabel(name, { exact: true });
  await settle();
  return {
    ...tab,
    explorer,
    settle,
    field,
    button: (name) => page.getByRole("button", { name, exact: true }),
    option: (name) => page.getByRole("radio", { name, exact: true }),
    snippet: (name) => page.getByRole("region", { name, exact: true }).locator("pre"),
    notice: page.locator("#notice"),
    read: (name) => page.locator(`.reading dt:text-is("${name}") + dd`).textContent(),
    view: async () => (await getExplorer()).evaluate(({ store }) => store.state.view),

    /** The map's own pixels, without what floats over them, once it has settled. */
    async pixels() {
      await settle();
      return explorer.evaluate(({ map: { gl } }) => {
        gl.redraw();
        return gl.getCanvas().toDataURL();
      });
    },

    async type(name, text) {
      await field(name).fill(text);
      await page.keyboard.press("Enter");
      await settle();
    },
  };
}
