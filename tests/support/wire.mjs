// Clients that misbehave in ways that node:http will not.
import { once } from "node:events";
import net from "node:net";
import { until } from "./daemon.mjs";

/** A bare connection. `text` is all that it has received, a character for each byte. */
export async function connect(daemon, options = {}) {
  const socket = net.connect({ port: daemon.port, host: "127.0.0.1", ...options });
  await once(socket, "connect");
  socket.text = "";
  socket.on("error", () => {}); // a reset shows as `closed`
  socket.setEncoding("latin1").on("data", (text) => (socket.text += text));
  return socket;
}

export const head = (target, headers = "") => `GET ${target} HTTP/1.1\r\nHost: x\r\n${headers}\r\n`;

/** Sends a request, and does not wait for the reply. */
export async function ask(daemon, target) {
  const socket = await connect(daemon);
  socket.write(head(target));
  return socket;
}

/** Sends `text`, and returns all that arrives before the server closes the connection. */
export async function exchange(daemon, text) {
  const socket = await connect(daemon);
  socket.write(text, "latin1");
  await until(() => socket.closed);
  return socket.text;
}

/** Waits for a series of /metrics to reach a value. */
export const metricIs = (daemon, series, value) =>
  until(async () => (await daemon.metric(series)) === value, `${series} to be ${value}`);

/** With these flags, `occupy` can keep the one thread for large renders busy. */
export const ONE_THREAD = ["--threads", "1", "--max-size", "16385", "--max-work", "1e12"];

/** Far more work than any test waits for. */
export const ENDLESS = "size=8192&depth=8&type=cellular&surface=sphere&warp=1&octaves=24";

/** A quick tile that counts as large, and so queues behind an endless one. */
export const large = (seed) => `/tile?size=600&octaves=1&seed=${seed}`;

/** Starts an endless render, which lasts until the socket is destroyed. */
export async function occupy(daemon, route = "/tile") {
  const socket = await ask(daemon, `${route}?${ENDLESS}`);
  await metricIs(daemon, "renders_running", 1);
  return socket;
}
