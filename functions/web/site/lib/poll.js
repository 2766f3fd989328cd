import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { backoff, jitter } from "./api.js";

/** @typedef {import("./api.js").Problem} Problem */

/**
 * Loads a value, and reloads it about every `every` ms, unless that is 0. After a transient error it backs
 * off, and after any other it stops. An error keeps the last value, and a change of deps drops it.
 * A hidden tab stops polling until it is shown again, or polls every hiddenMs if that is given.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} deps
 * @param {number | ((value: T) => number)} [every]
 * @param {{hiddenMs?: (value: T) => number}} [options]
 * @returns {{data: T | undefined, error: Problem | undefined, refresh: () => void}}
 */
export function usePoll(load, deps, every = 0, { hiddenMs } = {}) {
  const latest = useRef({ load, every, hiddenMs });
  latest.current = { load, every, hiddenMs };
  const [, render] = useState({});

  const poll = useMemo(() => {
    const state = { data: /** @type {T | undefined} */ (undefined), error: /** @type {Problem | undefined} */ (undefined) };
    let timer = 0;
    let dueAt = Number.POSITIVE_INFINITY;
    let round = 0;
    let failures = 0;
    let paused = false;
    let stopped = false;

    async function refresh() {
      if (stopped) return;
      clearTimeout(timer);
      paused = false;
      dueAt = Number.POSITIVE_INFINITY;
      const thisRound = ++round;
      const result = await latest.current.load().then(
        (data) => ({ data, error: undefined }),
        (error) => ({ error }),
      );
      if (thisRound !== round || stopped) return; // A later answer is on its way.
      Object.assign(state, result);
      render({});
      failures = state.error ? failures + 1 : 0;
      const wait = nextWait();
      if (wait <= 0) return;
      timer = window.setTimeout(due, wait);
      dueAt = Date.now() + wait;
    }

    function nextWait() {
      if (!state.error) return usualWait();
      if (!state.error.transient) return 0;
      return Math.max(backoff(failures + 1, state.error), state.data === undefined ? 0 : usualWait());
    }

    function usualWait() {
      const { every } = latest.current;
      return jitter(typeof every === "number" ? every : every(/** @type {T} */ (state.data)));
    }

    function due() {
      paused = document.hidden;
      const slowMs = state.data === undefined ? 0 : latest.current.hiddenMs?.(state.data);
      if (!paused) refresh();
      else if (slowMs) timer = window.setTimeout(refresh, jitter(slowMs));
    }

    function start() {
      // Timers and the page's clock stop while a device sleeps, so reload on waking. The reply also corrects the clock.
      const wake = () => !document.hidden && (paused || Date.now() > dueAt) && refresh();
      document.addEventListener("visibilitychange", wake);
      refresh();
      return () => {
        stopped = true;
        clearTimeout(timer);
        document.removeEventListener("visibilitychange", wake);
      };
    }

    return { state, refresh, start };
  }, deps);

  useEffect(poll.start, [poll]);
  return { ...poll.state, refresh: poll.refresh };
}
