import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { follow, read, useLive } from "../api.js";
import { badge } from "../ui/page.js";

const PAGE_SIZE = 200;

/** @type {Record<Admin.Sale["phase"], [string, string]>} */
const phases = {
  upcoming: [t("Upcoming"), "info"],
  open: [t("Open|sale"), "good"],
  reserved: [t("All reserved"), "warn"],
  sold_out: [t("Sold out"), ""],
  paused: [t("Paused"), "warn"],
  ended: [t("Ended"), ""],
};

/** @param {Admin.Sale} sale */
export const phaseBadge = (sale) => html`<span class="row tight">
  ${badge(...phases[sale.phase])}
  ${sale.paused && sale.phase === "upcoming" && badge(...phases.paused)}
  ${sale.test ? badge(t("Test")) : !sale.listed && badge(t("Unlisted"))}
</span>`;

/** @param {{name: string, label?: string}} sale */
export const saleName = ({ name, label }) => (label ? `${name} · ${label}` : name);

/** @param {Admin.Sale} sale */
export const isRunning = ({ phase }) => phase !== "upcoming" && phase !== "ended";

/** Units in orders, paid or not. @param {Admin.Sale} sale */
export const taken = (sale) => sale.stock - sale.available;

/** @param {Admin.Sale} sale */
export const stockMeter = (sale) => html`<span class="stock">
  <progress value=${taken(sale)} max=${sale.stock || 1} aria-hidden="true" />${formatCount(taken(sale))} / ${formatCount(sale.stock)}
</span>`;

/** @type {() => Promise<Admin.Sale[]>} */
export const recentSales = async () => (await read("/sales", { limit: PAGE_SIZE })).items;

/**
 * All sizes of a sale, oldest first. A test sale is no size of a real one, even in the same group.
 * The API has no list by group.
 * @param {Admin.Sale} sale
 * @returns {Promise<Admin.Sale[]>}
 */
export async function sizesOf({ group, test }) {
  const pages = await follow("GET", "/sales", { query: { limit: PAGE_SIZE } });
  return pages
    .flatMap((page) => page.items)
    .filter((sale) => sale.group.toLowerCase() === group.toLowerCase() && sale.test === test)
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

/** @type {(id: string) => ReturnType<typeof useLive<Admin.Sale>>} */
export const useSale = (id) =>
  useLive(
    () => read(url`/sales/${id}`),
    [id],
    (sale) => (sale.phase === "ended" ? 15_000 : 1500),
  );
