import { currentSession, dropToken } from "./session.js";

const TIMEOUT_MS = 30_000;
const MAX_BACKOFF_MS = 15_000;

// These go without a token, so that shared caches can answer them.
const publicRead = /^\/api\/(time|products(\/[^/]+)?|sales(\/[^/]+)?)(\?|$)/;

/** The server's time minus performance.now(), from the latest reply's Date header, so only to the second. NaN before any reply. */
export let dateHeaderOffset = Number.NaN;

/** An error from the API. The code "offline" means that no answer came, so the call may have had its effect. */
export class Problem extends Error {
  /** @param {{status: number, code: string, detail: string, reason?: string, retryAfterMs?: number}} fields */
  constructor({ status, code, detail, reason, retryAfterMs = 0 }) {
    super(detail);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.reason = reason;
    this.retryAfterMs = retryAfterMs;
    /** Whether the outcome is unknown: the call may have had its effect, and may succeed later with the same key. */
    this.transient = status === 0 || status === 429 || status >= 500;
    /** Whether the server has ruled on this key, so that no earlier try can have gone through unseen. A 401 comes before that check. */
    this.isFinal = !this.transient && status !== 401;
    /** Whether trying again soon can help. An internal error lasts until someone fixes it. */
    this.retryable = this.transient && code !== "internal";
  }
}

/** @template Body @typedef {{body?: Body, key?: string, headers?: Record<string, string>}} CallOptions `key` is the idempotency key. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** Leaves out the empty values. @param {Query} query */
export function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

/** Puts each parameter in its place in a route such as "/api/sales/{id}", and the rest in the query. @type {(route: string, params?: any) => string} */
export function pathOf(route, params = {}) {
  const path = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name]));
  return path + queryString(Object.fromEntries(Object.entries(params).filter(([name]) => !route.includes(`{${name}}`))));
}

/**
 * Returns a successful response, read in full, or throws a Problem.
 * @param {string} method
 * @param {string} path such as "/api/sales"
 * @param {CallOptions<unknown>} [options]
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
    dateHeaderOffset = Date.parse(response.headers.get("Date") ?? "") - performance.now() || dateHeaderOffset;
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

/** As send, but returns the JSON. @type {(method: string, path: string, options?: CallOptions<unknown>) => Promise<any>} */
export const callPath = async (method, path, options) => JSON.parse((await send(method, path, options)).text || "null");

/**
 * As callPath, for a route of docs/openapi.json, which gives the types of the parameters, the body and the reply.
 * @type {<M extends Api.Method, R extends Api.Route<M> & string>(
 *   method: M, route: R, params?: Api.Params<M, R>, options?: CallOptions<Api.Body<M, R>>) => Promise<Api.Reply<M, R>>}
 */
export const call = (method, route, params, options) => callPath(method, pathOf(route, params), options);

/** @type {<R extends Api.Route<"GET">>(route: R, params?: Api.Params<"GET", R>) => Promise<Api.Get<R>>} */
export const get = (route, params) => call("GET", route, params);

/**
 * Loads one page after another until there is no nextCursor, and returns them all.
 * @type {<Page extends {nextCursor?: string}>(load: (cursor: string | undefined) => Promise<Page>, onPage?: (pages: Page[]) => void) => Promise<Page[]>}
 */
export async function loadPages(load, onPage) {
  const pages = [];
  let cursor;
  do {
    const page = await load(cursor);
    pages.push(page);
    onPage?.([...pages]);
    cursor = page.nextCursor;
  } while (cursor);
  return pages;
}

/** A new idempotency key. */
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

/** Varies a delay by up to a quarter either way, so that a crowd does not call all at once. @param {number} ms */
export const jitter = (ms) => ms * (0.75 + Math.random() / 2);

/**
 * How long to wait after so many failures in a row: never less than the server asked.
 * @param {number} failures
 * @param {Problem} problem
 */
export const backoff = (failures, problem) => problem.retryAfterMs + jitter(Math.min(MAX_BACKOFF_MS, 250 * 2 ** failures));

/**
 * Repeats a call that is safe to repeat while it fails with a retryable problem.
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
