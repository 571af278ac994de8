// Small servers on loopback: another origin for the recipes, a static host, and a proxy with a path prefix.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import { extname } from "node:path";

const LIBRARIES = {
  "maplibre-gl": "src/web/node_modules/maplibre-gl",
  leaflet: "tests/node_modules/leaflet",
  ol: "tests/node_modules/ol",
  rbush: "tests/node_modules/rbush",
  quickselect: "tests/node_modules/quickselect",
  three: "tests/node_modules/three",
  pmtiles: "tests/node_modules/pmtiles",
  fflate: "tests/node_modules/fflate",
  cesium: "tests/node_modules/cesium/Build/Cesium",
};
const IMPORTS = {
  "maplibre-gl": "/maplibre-gl/dist/maplibre-gl.mjs",
  leaflet: "/leaflet/dist/leaflet-src.esm.js",
  "ol/": "/ol/",
  rbush: "/rbush/index.js",
  quickselect: "/quickselect/index.js",
  three: "/three/build/three.module.js",
  "three/addons/": "/three/examples/jsm/",
  pmtiles: "/pmtiles/dist/esm/index.js",
  fflate: "/fflate/esm/browser.js",
  cesium: "/cesium/index.js",
};

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Sends a file as a static host would: all of it, or the range that was asked for. */
function sendFile(request, response, file, type) {
  const [, first, last] = request.headers.range?.match(/^bytes=(\d+)-(\d+)$/) ?? [];
  if (first === undefined) {
    response.writeHead(200, { "Content-Type": type }).end(file);
    return;
  }
  const part = file.subarray(Number(first), Number(last) + 1);
  const range = `bytes ${first}-${Number(first) + part.length - 1}/${file.length}`;
  response.writeHead(206, { "Content-Range": range, "Content-Length": part.length }).end(part);
}

/** Serves a page that runs `script` as a module, the map libraries, and the files in `folder`. */
export function serveScript(script, { width = 300, height = 240, folder } = {}) {
  const page = `<!doctype html>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/maplibre-gl/dist/maplibre-gl.css">
    <link rel="stylesheet" href="/leaflet/dist/leaflet.css">
    <link rel="stylesheet" href="/ol/ol.css">
    <link rel="stylesheet" href="/cesium/Widgets/CesiumWidget/CesiumWidget.css">
    <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
    <div id="map" style="width: ${width}px; height: ${height}px; position: relative"></div>
    <script>window.CESIUM_BASE_URL = "/cesium/";</script>
    <script type="module" src="script.js"></script>`;

  return listen(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    const [, library, ...path] = pathname.split("/");
    if (pathname === "/") {
      response.writeHead(200, { "Content-Type": "text/html" }).end(page);
      return;
    }
    if (pathname === "/script.js") {
      response.writeHead(200, { "Content-Type": "text/javascript" }).end(script);
      return;
    }
    const type = extname(pathname) === ".css" ? "text/css" : "text/javascript";
    await readFile([LIBRARIES[library] ?? `${folder}/${library}`, ...path].join("/")).then(
      (file) => sendFile(request, response, file, type),
      () => response.writeHead(404).end(),
    );
  });
}

/** A bare static host of `folder` under `prefix`. It knows no types but HTML, CSS, SVG and `scripts`, and answers `missing` for what it lacks. */
export function serveFolder(prefix, folder, { ranges = true, missing = 404, scripts = [] } = {}) {
  return listen(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    const path = decodeURIComponent(pathname.slice(prefix.length)).replace(/^\/?$/, "/index.html");
    const file = pathname.startsWith(prefix) && (await readFile(folder + path).catch(() => {}));
    if (!file) {
      response.writeHead(missing, { "Content-Type": "text/html" }).end("<p>No such page.");
      return;
    }
    const known = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" }[extname(path)];
    const type = scripts.includes(extname(path)) ? "text/javascript" : (known ?? "application/octet-stream");
    sendFile(ranges ? request : { headers: {} }, response, file, type);
  });
}

/** Passes `prefix`/PATH on to `target`/PATH, and refuses anything else. */
export function serveUnderPrefix(prefix, target) {
  return listen((request, response) => {
    if (!request.url.startsWith(`${prefix}/`)) {
      response.writeHead(404).end();
      return;
    }
    get(target + request.url.slice(prefix.length), { headers: request.headers }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    }).on("error", () => response.destroy());
  });
}
