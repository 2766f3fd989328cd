import { useRef } from "preact/hooks";
import { get, loadPages } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";

/** The phases, in the order in which the home page lists sales. */
export const phases = {
  open: { tone: "good", name: t("On sale now") },
  upcoming: { tone: "info", name: t("Coming soon") },
  reserved: { tone: "warn", name: t("All reserved") },
  paused: { tone: "warn", name: t("Paused") },
  sold_out: { tone: "", name: t("Sold out") },
  ended: { tone: "", name: t("Ended") },
};

/** @type {(a: Api.Phase, b: Api.Phase) => number} */
export const comparePhases = (a, b) => Object.keys(phases).indexOf(a) - Object.keys(phases).indexOf(b);

/**
 * The phase by the server's clock, so that a sale opens on the second and not at the next poll.
 * @type {(sale: Api.Sale, now: number) => Api.Phase}
 */
export function phaseAt(sale, now) {
  if (now >= Date.parse(sale.endsAt)) return "ended";
  return sale.phase === "upcoming" && now >= Date.parse(sale.startsAt) ? "open" : sale.phase;
}

/** Names the group whose sales are sizes of one offer. A test sale shares no limit, line or pass with the real sales of its group. @param {Api.Sale} sale */
export const groupOf = (sale) => (sale.id.startsWith("test") ? "test " : "") + (sale.group || sale.id).toLowerCase();

/** Every listed sale. */
export async function loadSales() {
  const pages = await loadPages((cursor) => get("/api/sales", { limit: 200, cursor }));
  return pages.flatMap((page) => page.items);
}

const garmentSizes = ["XXS", "XS", "S", "M", "L", "XL", "XXL", "2XL", "XXXL", "3XL", "4XL"];

/** Orders S, M, L by size, and "EU 9", "EU 10" by number. @type {(a: Api.Sale, b: Api.Sale) => number} */
export function compareLabels(a, b) {
  const rank = (/** @type {Api.Sale} */ sale) => garmentSizes.indexOf(sale.label.toUpperCase());
  const number = (/** @type {Api.Sale} */ sale) => Number(/\d+(\.\d+)?/.exec(sale.label)?.[0] ?? 0);
  return rank(a) - rank(b) || number(a) - number(b) || a.label.localeCompare(b.label);
}

/** @type {Map<string, Api.Product>} */
const products = new Map();

/** A sale's product. It stays undefined for an unlisted product, which the public API does not return. @param {string | undefined} sku */
export function useProduct(sku = "") {
  usePoll(async () => sku && !products.has(sku) && products.set(sku, await get("/api/products/{sku}", { sku })), [sku]);
  return products.get(sku);
}

/**
 * The last value that was not undefined.
 * @template T
 * @param {T | undefined} value
 */
export function useLastDefined(value) {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}
