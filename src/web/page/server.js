// Requests to the server. They outlast an outage: each is tried until it is answered or abandoned.

import { urlOf } from "./query.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

/** A server that answers nothing at all for this long is reported, though it may yet answer. */
const SILENCE_MS = 4000;

/** How long a try may take. It doubles each time it runs out, so that a slow render gets done. */
const FIRST_TIME_LIMIT_MS = 15_000;

const SLOW = "The server is slow to answer.";

/** The statuses of a try that got none from the server. */
const [UNREACHABLE, TIMED_OUT] = [0, -1];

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

/** What a static site changes, since it has no server. */
export const backend = {
  /** @type {((url: string, signal?: AbortSignal) => Promise<Blob | undefined>) | undefined} nothing leaves it to the host */
  answer: undefined,
  /**
   * @param {HTMLImageElement} image
   * @param {string} url
   */
  showImage(image, url) {
    image.src = url;
  },
};

/** @type {Map<symbol, string>} why each request that is overdue is still waiting */
const stalled = new Map();

let replyCount = 0;

/** @type {(reason: string | undefined) => void} */
let reportOutage = () => {};

/** @param {typeof reportOutage} listener hears why requests are waiting, or that none is */
export function onOutage(listener) {
  reportOutage = listener;
}

/**
 * One try. A connection can fail, or run out of time, even in mid-reply.
 * @param {string} url
 * @param {number} timeLimitMs
 * @param {AbortSignal} [signal]
 */
async function attempt(url, timeLimitMs, signal) {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), timeLimitMs);
  try {
    const response = await fetch(url, { signal: AbortSignal.any([overdue.signal, signal ?? []].flat()) });
    const retryAfterMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
    const body = await response.blob();
    replyCount++;
    return { status: response.status, body, retryAfterMs };
  } catch {
    signal?.throwIfAborted();
    return { status: overdue.signal.aborted ? TIMED_OUT : UNREACHABLE, body: new Blob(), retryAfterMs: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Calls `listener` after each spell in which no request was answered.
 * @param {() => void} listener
 * @returns {number} the interval, to clear
 */
function onSilence(listener) {
  let heard = replyCount;
  return setInterval(() => {
    if (heard === replyCount) {
      listener();
    }
    heard = replyCount;
  }, SILENCE_MS);
}

/**
 * Why a request failed for now, if it is worth another try.
 * @param {number} status
 */
function outageOf(status) {
  if (status === UNREACHABLE) {
    return "The server can't be reached.";
  }
  if (status === TIMED_OUT) {
    return SLOW;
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
export async function refusalOf(status, body) {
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
  const own = backend.answer && (await backend.answer(url, signal));
  if (own) {
    return own;
  }
  const id = Symbol();
  const report = (/** @type {string} */ reason) => reportOutage(stalled.set(id, reason).get(id));
  const watch = onSilence(() => stalled.size === 0 && report(`${SLOW} Still waiting…`));
  let timeLimitMs = FIRST_TIME_LIMIT_MS;
  try {
    for (let tries = 0; ; tries++) {
      const { status, body, retryAfterMs } = await attempt(url, timeLimitMs, signal);
      const outage = outageOf(status);
      if (status === 200) {
        return body;
      }
      if (!outage) {
        throw await refusalOf(status, body);
      }
      if (tries > 0 || status === TIMED_OUT) {
        report(`${outage} Trying again…`);
      }
      timeLimitMs *= status === TIMED_OUT ? 2 : 1;
      const delay = Math.min(FIRST_DELAY_MS * 2 ** tries, LONGEST_DELAY_MS);
      await sleep(Math.max(delay, retryAfterMs), signal);
    }
  } finally {
    clearInterval(watch);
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
