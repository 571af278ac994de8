// Runs a real nginx, with everything that it writes in a temporary folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { request, until } from "./daemon.mjs";

export async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** `configure(folder, port)` gives the configuration. `wrapper` is a command to run nginx under. */
export async function startNginx(configure, wrapper = []) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "noisetile-nginx-"));
  fs.chmodSync(folder, 0o755); // under root, the workers are another user
  const port = await freePort();
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join(" ");
  const file = path.join(folder, "nginx.conf");
  fs.writeFileSync(file, configure(folder, port).replace(/^http \{/m, `$& ${temporaries}`));

  const [command, ...args] = [...wrapper, "nginx", "-c", file, "-g", "daemon off;"];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn(command, args, { env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(child, "close");
  process.on("exit", () => child.kill());
  const url = `http://127.0.0.1:${port}`;
  await until(() => {
    if (child.exitCode !== null) {
      throw new Error("nginx did not start");
    }
    return request(url, "/health").catch(() => false);
  });

  async function stop() {
    child.kill();
    await exited;
    fs.rmSync(folder, { recursive: true });
  }
  return { url, folder, stop };
}
