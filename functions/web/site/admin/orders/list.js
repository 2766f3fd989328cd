import { queryString } from "../../lib/api.js";
import { link } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { navigate, url } from "../../lib/router.js";
import { read } from "../api.js";
import { recentSales, saleName } from "../sales/status.js";
import { shortTime } from "../time_zone.js";
import { Button } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { SearchBox, Select, useFilters } from "../ui/filters.js";
import { Card, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { useTask } from "../ui/task.js";
import { exportOrders } from "./export.js";
import { buyerLink, statusBadges, statuses } from "./status.js";

/** @type {import("../ui/table.js").Column<Api.Order>[]} */
const columns = [
  [t("Order"), (order) => link(url`#/orders/${order.id}`, `${order.quantity} × ${saleName(order)}`)],
  [t("Status"), statusBadges],
  [t("Buyer"), (order) => buyerLink(order.buyer)],
  [t("Placed"), (order) => shortTime(order.createdAt)],
  [t("Amount"), (order) => formatMoney(order.amount), "number"],
];

const noOrders = t("There are no orders yet. They appear here as they are placed.");

/** @param {{query?: import("../../lib/api.js").Query}} props */
export const LatestOrders = ({ query = {} }) => html`<${Card} title=${t("Latest orders")}
  actions=${link(`#/orders${queryString(query)}`, t("All orders"))}>
  <${List} route="/orders" params=${query} columns=${columns} latest=${6} emptyText=${noOrders} />
<//>`;

export function OrdersPage() {
  const { filters, set } = useFilters();
  const { sale, buyer, status, includeArchived } = filters;
  const query = { sale, buyer, status, includeArchived };
  const sales = usePoll(recentSales, []).data ?? [];
  const saleNames = new Map([["", t("All")], ...sales.map((one) => /** @type {const} */ ([one.id, saleName(one)]))]);
  if (sale && !saleNames.has(sale)) saleNames.set(sale, sale);
  const exporting = useTask();

  /** A buyer's id can look like an order's, so ask the server whether there is such an order. @param {string} text */
  async function find(text) {
    const order = /^\w+-\w+$/.test(text) && (await read("/orders/{id}", { id: text }).catch(() => null));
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
        <${SearchBox} label=${t("Buyer's or order's id")} button=${t("Find")} value=${buyer} find=${find} />
        <${Select} label=${t("Sale")} value=${sale} names=${[...saleNames]} choose=${(/** @type {string} */ sale) => set({ sale })} />
        <${Select} label=${t("Status")} value=${status} names=${[["", t("All")], ...Object.entries(statuses)]}
          choose=${(/** @type {string} */ status) => set({ status })} />
        <label class="check">
          <input type="checkbox" checked=${Boolean(includeArchived)} onChange=${() => set({ includeArchived: !includeArchived })} />
          ${t("With archived")}
        </label>
      </div>
      <${List} route="/orders" params=${query} columns=${columns}
        emptyText=${sale || buyer || status ? t("No order matches these filters.") : noOrders} />
    </div>
  <//>`;
}
