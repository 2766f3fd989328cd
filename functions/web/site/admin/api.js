import { useEffect } from "preact/hooks";
import { callPath, loadPages, newKey, Problem, pathOf, retrying } from "../lib/api.js";
import { usePoll } from "../lib/poll.js";
import { currentSession } from "../lib/session.js";
import { storedInTab } from "../lib/storage.js";

const TRIES = 3;
const CHANGED = "seckill-changed";

/** The functions below add the types. @type {(method: Api.Method, route: string, params: any, options?: object) => Promise<any>} */
const callAdmin = (method, route, params, options) => callPath(method, pathOf(`/api/admin${route}`, params), options);

/** @type {<R extends Admin.Route<"GET">>(route: R, params?: Admin.Params<"GET", R>) => Promise<Admin.Get<R>>} */
export const read = (route, params) => callAdmin("GET", route, params);

/**
 * Makes a change, and then has everything on the page load again. It retries only if it has an idempotency key.
 * @type {<M extends Api.Method, R extends Admin.Route<M> & string>(
 *   method: M, route: R, params: Admin.Params<M, R>, body?: Admin.Body<M, R>, key?: string) => Promise<Admin.Reply<M, R>>}
 */
export async function change(method, route, params, body, key) {
  try {
    return await retrying(() => callAdmin(method, route, params, { body, key }), { tries: key ? TRIES : 1 });
  } finally {
    dispatchEvent(new Event(CHANGED));
  }
}

/**
 * A POST that moves money or stock. Its idempotency key is stored until the server has answered, even
 * through a reload, so that sending it again cannot do it twice.
 * @template {Admin.Route<"POST">} R
 * @param {R} route
 * @param {Admin.Params<"POST", R>} params
 */
export function idempotentPost(route, params) {
  // The server keeps each admin's keys apart, so the page does too.
  const storageKey = () => `key.${pathOf(route, params)}.${currentSession()?.subject}`;

  /** @param {Admin.Body<"POST", R>} body */
  async function send(body) {
    const name = storageKey();
    const key = storedInTab.get(name) ?? newKey();
    storedInTab.set(name, key);
    try {
      const reply = await change("POST", route, params, body, key);
      storedInTab.set(name, null);
      return reply;
    } catch (problem) {
      if (problem instanceof Problem && problem.isFinal) storedInTab.set(name, null);
      throw problem;
    }
  }
  return { send, isUnanswered: () => storedInTab.get(storageKey()) !== null };
}

/**
 * Calls a route again with each nextCursor, and returns all the replies.
 * @type {<M extends "GET" | "POST", R extends Admin.Route<M> & string>(
 *   method: M, route: R, params: Admin.Params<M, R>, onPage?: (pages: Admin.Reply<M, R>[]) => void) => Promise<Admin.Reply<M, R>[]>}
 */
export async function allPages(method, route, params, onPage) {
  const pages = await loadPages(
    (cursor) => retrying(() => callAdmin(method, route, Object.assign({ cursor }, params)), { tries: TRIES }),
    onPage,
  );
  if (method === "POST") dispatchEvent(new Event(CHANGED));
  return pages;
}

/** Adds up one field over all pages. @type {<Field extends string>(pages: Record<NoInfer<Field>, number>[], field: Field) => number} */
export const total = (pages, field) => pages.reduce((sum, page) => sum + page[field], 0);

/** As usePoll, and it also loads again after any change. @type {typeof usePoll} */
export function useLive(...args) {
  const poll = usePoll(...args);
  useEffect(() => {
    addEventListener(CHANGED, poll.refresh);
    return () => removeEventListener(CHANGED, poll.refresh);
  }, [poll.refresh]);
  return poll;
}
