import { useRef, useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";

/** Runs one piece of work at a time, and keeps the API's error if it fails. */
export function useTask() {
  const [state, setState] = useState(/** @type {{busy: boolean, problem?: Problem}} */ ({ busy: false }));
  const running = useRef(false); // A double click is quicker than a render.

  /** @param {() => Promise<unknown>} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (problem) {
      setState({ busy: false, problem: problem instanceof Problem ? problem : undefined });
      if (!(problem instanceof Problem)) throw problem;
    } finally {
      running.current = false;
    }
  }

  return { ...state, run };
}
