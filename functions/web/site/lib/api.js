import { currentSession, dropToken } from "./session.js";

const TIMEOUT_MS = 30_000;
const MAX_BACKOFF_MS = 15_000;

// These go without a token, so that shared caches can answer them.
const publicRead = /^\/api\/(time|products(\/[^/]+)?|sales(\/[^/]+)?)(\?|$)/;

/** The server's time less performance.now(), to within seconds, by the latest answer's Date. NaN before the first. */
export let roughOffset = Number.NaN;

/** A refusal by the API. The code "offline" means that no answer came, so the call may have had its effect. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail: string, reason?: string, retryAfterMs?: number}} fields */
  constructor({ status, code, detail, reason, retryAfterMs = 0 }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.reason = reason;
    this.retryAfterMs = retryAfterMs;
    /** Whether the call was not judged: it may have had its effect, and with the same key may succeed later. */
    this.transient = status === 0 || status === 429 || status >= 500;
    /** Whether trying again soon can help. After a fault in the server it cannot, until someone mends that. */
    this.retryable = this.transient && code !== "internal";
  }
}

/** @typedef {{body?: unknown, key?: string, headers?: Record<string, string>}} CallOptions */

/**
 * Returns a successful response, read in full, or throws a Problem.
 * @param {string} method
 * @param {string} path such as "/api/sales"
 * @param {CallOptions} [options]
 */
export async function send(method, path, { body, key, headers } = {}) {
  const token = method === "GET" && publicRead.test(path) ? undefined : currentSession()?.token;
  let response;
  let text;
  try {
    response = await fetch(`.${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: {
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(key && { "Idempotency-Key": key }),
        ...headers,
      },
    });
    roughOffset = Date.parse(response.headers.get("Date") ?? "") - performance.now() || roughOffset;
    text = await response.text();
  } catch (cause) {
    throw new Problem({ status: 0, code: "offline", detail: String(cause) });
  }
  if (response.ok) return { text, headers: response.headers };
  if (response.status === 401 && token) dropToken(token);
  throw problemOf(response, text);
}

/**
 * @param {Response} response
 * @param {string} text
 */
function problemOf({ status, headers }, text) {
  // A gateway or firewall in front answers in its own format.
  const { code, detail, reason } = headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  return new Problem({
    status,
    code: code ?? (status === 429 ? "rate_limited" : status >= 500 ? "unavailable" : "refused"),
    detail: detail ?? `HTTP ${status}`,
    reason,
    retryAfterMs: 1000 * (Number(headers.get("Retry-After")) || 0),
  });
}

/** As send, but returns the JSON. @type {(method: string, path: string, options?: CallOptions) => Promise<any>} */
export const call = async (method, path, options) => JSON.parse((await send(method, path, options)).text || "null");

/** @param {string} path */
export const get = (path) => call("GET", path);

/** A new idempotency key. */
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/** Spreads a crowd's timers by a quarter either way. @param {number} ms */
export const jitter = (ms) => ms * (0.75 + Math.random() / 2);

/**
 * How long to wait after so many failures in a row: never less than the server asked.
 * @param {number} failures
 * @param {Problem} problem
 */
export const backoff = (failures, problem) => problem.retryAfterMs + jitter(Math.min(MAX_BACKOFF_MS, 250 * 2 ** failures));

/**
 * Repeats a call that is safe to repeat while it fails for a passing reason.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {{tries?: number, signal?: AbortSignal, onWait?: (problem: Problem) => void}} [options]
 * @returns {Promise<T>}
 */
export async function retrying(attempt, { tries = 5, signal, onWait } = {}) {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (problem) {
      if (!(problem instanceof Problem) || !problem.retryable || failures >= tries) throw problem;
      onWait?.(problem);
      await new Promise((resolve) => setTimeout(resolve, backoff(failures, problem)));
      if (signal?.aborted) throw problem;
    }
  }
}
