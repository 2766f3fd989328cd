import { useEffect } from "preact/hooks";
import { config } from "./config.js";
import { useWindowValue } from "./storage.js";

/** "#/sales/x?q=1" has the parts ["sales", "x"], decoded, and the query q=1. */
export function useRoute() {
  const hash = useWindowValue("hashchange", () => location.hash);
  const [path = "", ...query] = hash.slice(1).split("?");
  return { path, parts: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(query.join("?")) };
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * A template tag that escapes what is put into an address: url`/api/products/${sku}`.
 * @param {TemplateStringsArray} fixed
 * @param {(string | number)[]} values
 */
export const url = (fixed, ...values) => String.raw(fixed, ...values.map(encodeURIComponent));

/** @param {string} route such as "#/orders" */
export function navigate(route, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", route);
  dispatchEvent(new Event("hashchange"));
}

/** @param {string | undefined} title */
export function useTitle(title) {
  useEffect(() => {
    document.title = title ? `${title} · ${config.name}` : config.name;
  }, [title]);
}
