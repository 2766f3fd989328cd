import { useLayoutEffect, useState } from "preact/hooks";

/**
 * Values kept as JSON in one of the browser's stores. Where that is turned off or full, they last
 * as long as the page.
 * @param {"localStorage" | "sessionStorage"} area
 */
function storeIn(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @type {(key: string) => any} */
    get(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(window[area].getItem(`seckill.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** Null removes the key. @type {(key: string, value: unknown) => void} */
    set(key, value) {
      try {
        if (value === null) window[area].removeItem(`seckill.${key}`);
        else window[area].setItem(`seckill.${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
      dispatchEvent(new Event("storage")); // The browser tells only the other tabs.
    },
  };
}

/** Shared by the site's tabs. */
export const stored = storeIn("localStorage");
/** This tab's own. */
export const storedInTab = storeIn("sessionStorage");

/**
 * Returns read's value, and renders again whenever an event of this type has changed it.
 * @template T
 * @param {string} type
 * @param {() => T} read
 */
export function useWindowValue(type, read) {
  const value = read();
  const shown = JSON.stringify(value);
  const [, render] = useState({});
  useLayoutEffect(() => {
    const check = () => JSON.stringify(read()) !== shown && render({});
    check();
    addEventListener(type, check);
    return () => removeEventListener(type, check);
  });
  return value;
}

/** A stored value as it is now, whichever tab sets it. @param {string} key */
export const useStored = (key) => useWindowValue("storage", () => stored.get(key));
