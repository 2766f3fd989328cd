import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { navigate, url } from "../../lib/router.js";
import { read, search } from "../api.js";
import { recentSales, saleName } from "../sales/standing.js";
import { Button } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { Choice, Finder, useFilters } from "../ui/filters.js";
import { Card, link, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { useTask } from "../ui/task.js";
import { briefly } from "../zone.js";
import { exportOrders } from "./export.js";
import { buyerLink, statusBadges, statuses } from "./standing.js";

/** @type {import("../ui/table.js").Column<Admin.Order>[]} */
const columns = [
  [t("Order"), (order) => link(url`#/orders/${order.id}`, `${order.quantity} × ${saleName(order)}`)],
  [t("Status"), statusBadges],
  [t("Buyer"), (order) => buyerLink(order.buyer)],
  [t("Placed"), (order) => briefly(order.createdAt)],
  [t("Amount"), (order) => formatMoney(order.amount), "number"],
];

const noOrders = t("There are no orders yet. They appear here as they are placed.");

/** @param {{query?: import("../api.js").Query}} props */
export const LatestOrders = ({ query = {} }) => html`<${Card} title=${t("Latest orders")}
  actions=${link(`#/orders${search(query)}`, t("All orders"))}>
  <${List} path="/orders" query=${query} columns=${columns} latest=${6} none=${noOrders} />
<//>`;

export function OrdersPage() {
  const { filters, set } = useFilters();
  const { sale, buyer, status, includeArchived } = filters;
  const query = { sale, buyer, status, includeArchived };
  const sales = usePoll(recentSales, []).data ?? [];
  const saleNames = new Map([["", t("All")], ...sales.map((one) => /** @type {const} */ ([one.id, saleName(one)]))]);
  if (sale && !saleNames.has(sale)) saleNames.set(sale, sale);
  const exporting = useTask();

  /** A buyer's id may look like anything, so only the server can tell. @param {string} text */
  async function find(text) {
    const order = /^\w+-\w+$/.test(text) && (await read(url`/orders/${text}`).catch(() => null));
    if (order) navigate(url`#/orders/${order.id}`);
    else set({ buyer: text });
  }

  const exportButton = html`<${Button} busy=${exporting.busy} onClick=${() => exporting.run(() => exportOrders(query))}>
    ${t("Export CSV")}
  <//>`;
  return html`<${Page} title=${t("Orders")} actions=${exportButton}>
    <${Failure} problem=${exporting.problem} />
    <div class="card">
      <div class="filters">
        <${Finder} label=${t("Buyer's or order's id")} button=${t("Find")} value=${buyer} find=${find} />
        <${Choice} label=${t("Sale")} value=${sale} names=${[...saleNames]} choose=${(/** @type {string} */ sale) => set({ sale })} />
        <${Choice} label=${t("Status")} value=${status} names=${[["", t("All")], ...Object.entries(statuses)]}
          choose=${(/** @type {string} */ status) => set({ status })} />
        <label class="check">
          <input type="checkbox" checked=${Boolean(includeArchived)} onChange=${() => set({ includeArchived: !includeArchived })} />
          ${t("With archived")}
        </label>
      </div>
      <${List} path="/orders" query=${query} columns=${columns}
        none=${sale || buyer || status ? t("No order matches these filters.") : noOrders} />
    </div>
  <//>`;
}
