import { queryString, retrying, send } from "../../lib/api.js";

// Excel needs this at the start to read UTF-8. The server sends it, but the browser strips it when decoding.
const BYTE_ORDER_MARK = "\uFEFF";

/** Saves all of the export's pages as one file. Each page repeats the header row. @param {import("../../lib/api.js").Query} query */
export async function exportOrders(query) {
  const parts = [];
  /** @type {string | undefined} */
  let next = `/api/admin/orders.csv${queryString(query)}`;
  while (next) {
    /** @type {string} */
    const path = next;
    const { text, headers } = await retrying(() => send("GET", path));
    parts.push(parts.length ? text.slice(text.indexOf("\n") + 1) : BYTE_ORDER_MARK + text);
    next = /<(\/api\/[^>]*)>;\s*rel="next"/.exec(headers.get("Link") ?? "")?.[1];
  }
  const href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "orders.csv" }).click();
  URL.revokeObjectURL(href);
}
