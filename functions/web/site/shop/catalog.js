import { useRef } from "preact/hooks";
import { get } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url } from "../lib/router.js";

/**
 * @typedef {"upcoming" | "open" | "reserved" | "sold_out" | "paused" | "ended"} Phase
 * @typedef {{number: number, after: string, upTo: string, endsAt?: string, open: boolean}} Turn
 * @typedef {{
 *   id: string, sku: string, name: string, group: string, label: string, price: number, listPrice: number, shippingFee: number,
 *   stock: number, available: number, limitPerBuyer: number, startsAt: string, endsAt: string, phase: Phase,
 *   paymentWindowSeconds: number, paymentMethods?: string[], challenge: string, admission: string,
 *   passesFrom: string, entriesCloseAt: string, turnSeconds: number, seedHash?: string, seed?: string, turn?: Turn,
 *   pollSeconds: number, asOf?: string,
 * }} Sale
 * @typedef {{sku: string, name: string, description: string, imageUrl: string, price: number}} Product
 */

/** The phases, from the one that most deserves a shopper's attention. */
export const phases = {
  open: { tone: "good", name: t("On sale now") },
  upcoming: { tone: "info", name: t("Coming soon") },
  reserved: { tone: "warn", name: t("All reserved") },
  paused: { tone: "warn", name: t("Paused") },
  sold_out: { tone: "", name: t("Sold out") },
  ended: { tone: "", name: t("Ended") },
};

/** @type {(a: Phase, b: Phase) => number} */
export const comparePhases = (a, b) => Object.keys(phases).indexOf(a) - Object.keys(phases).indexOf(b);

/**
 * The phase by the server's clock, so that a sale opens on the second and not at the next poll.
 * @type {(sale: Sale, now: number) => Phase}
 */
export function phaseAt(sale, now) {
  if (now >= Date.parse(sale.endsAt)) return "ended";
  return sale.phase === "upcoming" && now >= Date.parse(sale.startsAt) ? "open" : sale.phase;
}

/** A test sale shares no limit, line or pass with the real sales of its group. @param {Sale} sale */
export const groupOf = (sale) => (sale.id.startsWith("test") ? "test " : "") + (sale.group || sale.id).toLowerCase();

/** Every listed sale. @returns {Promise<Sale[]>} */
export async function loadSales() {
  const sales = [];
  let cursor = "";
  do {
    const page = await get(`/api/sales?limit=200${cursor && url`&cursor=${cursor}`}`);
    sales.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return sales;
}

const garmentSizes = ["XXS", "XS", "S", "M", "L", "XL", "XXL", "2XL", "XXXL", "3XL", "4XL"];

/** Orders S, M, L by size, and "EU 9", "EU 10" by number. @type {(a: Sale, b: Sale) => number} */
export function compareLabels(a, b) {
  const rank = (/** @type {Sale} */ sale) => garmentSizes.indexOf(sale.label.toUpperCase());
  const number = (/** @type {Sale} */ sale) => Number(/\d+(\.\d+)?/.exec(sale.label)?.[0] ?? 0);
  return rank(a) - rank(b) || number(a) - number(b) || a.label.localeCompare(b.label);
}

/** @type {Map<string, Product>} */
const products = new Map();

/** A sale's product. An unlisted one is never found, and its sale goes on without it. @param {string | undefined} sku */
export function useProduct(sku = "") {
  usePoll(async () => sku && !products.has(sku) && products.set(sku, await get(url`/api/products/${sku}`)), [sku]);
  return products.get(sku);
}

/**
 * The last value that was not undefined.
 * @template T
 * @param {T | undefined} value
 */
export function useLast(value) {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}
