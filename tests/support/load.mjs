// Keep-alive clients that ask for one thing after another.
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "./daemon.mjs";

/**
 * Runs `clients` loops until `stop()`, which resolves once they have ended. `next(n)` gives the
 * nth target, or request options with a `target`. `outcomes` counts by status, or by the code of
 * an error, and `bytes` sums the bodies of the 200s. A client waits `backOffMs` after a 503.
 */
export function startLoad(url, clients, next, { backOffMs = 0 } = {}) {
  const agent = new http.Agent({ keepAlive: true, maxFreeSockets: clients });
  const load = { outcomes: {}, completed: 0, bytes: 0 };
  let asked = 0;
  let stopping = false;

  async function outcomeOf({ target, ...options }) {
    try {
      const { status, body } = await request(url, target, { agent, ...options });
      load.bytes += status === 200 ? body.length : 0;
      return status;
    } catch (error) {
      if (options.signal?.aborted) {
        return "abandoned";
      }
      return error.message === "aborted" ? "truncated" : error.code;
    }
  }

  async function loop() {
    while (!stopping) {
      const wanted = next(asked++);
      const outcome = await outcomeOf(wanted.target ? wanted : { target: wanted });
      load.outcomes[outcome] = (load.outcomes[outcome] ?? 0) + 1;
      load.completed++;
      if (outcome === 503) {
        await sleep(backOffMs);
      }
    }
  }

  const loops = Array.from({ length: clients }, loop);
  load.stop = async () => {
    stopping = true;
    await Promise.all(loops);
    agent.destroy();
  };
  return load;
}
