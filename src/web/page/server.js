// Requests to the server. They outlast an outage: each is tried until it is answered or abandoned.

import { urlOf } from "./query.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

/** A request that the server will never grant, with the parameter at fault if it named one. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {string} [parameter]
   */
  constructor(reason, parameter) {
    super(reason);
    this.parameter = parameter;
  }
}

/** @type {Map<symbol, string>} why each request that has failed twice is still waiting */
const stalled = new Map();

/** @type {(reason: string | undefined) => void} */
let reportOutage = () => {};

/** @param {typeof reportOutage} listener hears why requests are waiting, or that none is */
export function onOutage(listener) {
  reportOutage = listener;
}

/**
 * One try. A connection that fails, even in mid-reply, has the status 0.
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
async function attempt(url, signal) {
  try {
    const response = await fetch(url, { signal });
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    return { status: response.status, body: await response.blob(), retryAfterMs };
  } catch {
    signal?.throwIfAborted();
    return { status: 0, body: new Blob(), retryAfterMs: 0 };
  }
}

/**
 * Why a request failed for now, if it is worth another try.
 * @param {number} status
 */
function outageOf(status) {
  if (status === 0) {
    return "The server can't be reached.";
  }
  if ([408, 429, 503].includes(status)) {
    return "The server is busy.";
  }
  return status >= 500 ? `The server answered with status ${status}.` : undefined;
}

/**
 * A proxy's refusal may not be JSON.
 * @param {number} status
 * @param {Blob} body
 */
async function refusalOf(status, body) {
  const problem = await new Response(body).json().catch(() => undefined);
  const reason = problem?.detail ?? `The server answered with status ${status}.`;
  return new Refusal(reason, problem?.parameter);
}

/**
 * Ends early if it is abandoned.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve, { once: true });
  });
}

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @throws {Refusal}
 */
export async function download(url, signal) {
  const id = Symbol();
  try {
    for (let tries = 0; ; tries++) {
      const { status, body, retryAfterMs } = await attempt(url, signal);
      const outage = outageOf(status);
      if (status === 200) {
        return body;
      }
      if (!outage) {
        throw await refusalOf(status, body);
      }
      if (tries > 0) {
        stalled.set(id, `${outage} Trying again…`);
        reportOutage(stalled.get(id));
      }
      const delay = Math.min(FIRST_DELAY_MS * 2 ** tries, LONGEST_DELAY_MS);
      await sleep(Math.max(delay, retryAfterMs), signal);
    }
  } finally {
    if (stalled.delete(id)) {
      reportOutage([...stalled.values()].at(-1));
    }
  }
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} [query]
 * @param {AbortSignal} [signal]
 * @throws {Refusal}
 */
export async function getJson(path, query, signal) {
  return JSON.parse(await (await download(urlOf(path, query), signal)).text());
}
