import { badge } from "../../lib/elements.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { allPages, read, useLive } from "../api.js";

const PAGE_SIZE = 200;

/** @type {Record<Api.Phase, [string, string]>} */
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
export const unitsTaken = (sale) => sale.stock - sale.available;

/** @param {Admin.Sale} sale */
export const stockMeter = (sale) => html`<span class="stock">
  <progress value=${unitsTaken(sale)} max=${sale.stock || 1} aria-hidden="true" />${formatCount(unitsTaken(sale))} / ${formatCount(sale.stock)}
</span>`;

export const recentSales = async () => (await read("/sales", { limit: PAGE_SIZE })).items;

/**
 * All sizes of a sale, oldest first. Test and real sales are kept apart, even in the same group.
 * The API cannot filter by group, so this reads every sale.
 * @param {Admin.Sale} sale
 */
export async function sizesOf({ group, test }) {
  const pages = await allPages("GET", "/sales", { limit: PAGE_SIZE });
  return pages
    .flatMap((page) => page.items)
    .filter((sale) => sale.group.toLowerCase() === group.toLowerCase() && sale.test === test)
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

/** @param {string} id */
export const useSale = (id) =>
  useLive(
    () => read("/sales/{id}", { id }),
    [id],
    (sale) => (sale.phase === "ended" ? 15_000 : 1500),
  );
