import { useState } from "preact/hooks";
import { facts, link } from "../../lib/elements.js";
import { formatCount, formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { read, useLive } from "../api.js";
import { LatestOrders } from "../orders/list.js";
import { Chart } from "../sales/chart.js";
import { NewSaleButton } from "../sales/list.js";
import { isRunning, phaseBadge, recentSales, saleName, unitsTaken, useSale } from "../sales/status.js";
import { formatInZone, zone } from "../time_zone.js";
import { loaded } from "../ui/failure.js";
import { Select } from "../ui/filters.js";
import { Card, empty, Page } from "../ui/page.js";
import { Reports } from "./upkeep.js";

const REFRESH_MS = 5000;

export function OverviewPage() {
  const figures = useLive(() => read("/overview", { timeZone: zone() }), [zone()], REFRESH_MS);
  const sales = useLive(recentSales, [], 3 * REFRESH_MS);
  return html`<${Page} title=${t("Overview")} actions=${html`<${NewSaleButton} />`}>
    ${loaded(figures, ({ revenue, ordersToday, pendingPayment, unitsSold, openSales }) =>
      facts(
        [
          [t("Net revenue"), formatMoney(revenue)],
          [t("Orders today"), formatCount(ordersToday)],
          [t("Awaiting payment"), formatCount(pendingPayment)],
          [t("Units sold"), formatCount(unitsSold)],
          [t("Open sales"), formatCount(openSales)],
        ],
        "figures",
      ),
    )}
    <${Card} title=${t("Running now")}>${loaded(sales, (all) => html`<${Running} sales=${all} />`)}<//>
    <${LatestOrders} />
    <${Card} title=${t("Reconcile reports")} actions=${link("#/upkeep", t("All reports"))}>
      <${Reports} latest=${3} />
    <//>
  <//>`;
}

/** Charts one running sale. It starts with the one that has the most units taken, and does not switch by itself. @param {{sales: Admin.Sale[]}} props */
function Running({ sales }) {
  const [chosen, choose] = useState("");
  const running = sales.filter((sale) => isRunning(sale) || sale.id === chosen);
  const [busiest] = running.toSorted((a, b) => unitsTaken(b) - unitsTaken(a));
  const sale = running.find(({ id }) => id === chosen) ?? busiest;
  if (!sale) {
    const [next] = sales.filter(({ phase }) => phase === "upcoming").sort((a, b) => Date.parse(a.startsAt) - Date.parse(b.startsAt));
    return empty(
      next
        ? t("No sale is running. {sale} starts on {time}.", { sale: next.name, time: formatInZone(next.startsAt) })
        : t("No sale is running. Create one, and watch it here."),
    );
  }
  if (sale.id !== chosen) choose(sale.id);
  return html`<${LiveSale} id=${sale.id}>
    ${running.length > 1 && html`<${Select} label=${t("Sale")} value=${sale.id} choose=${choose} names=${running.map((other) => [other.id, saleName(other)])} />`}
  <//>`;
}

/** @param {{id: string, children: import("../../lib/html.js").Children}} props */
function LiveSale({ id, children }) {
  const poll = useSale(id);
  return html`
    <div class="row between">
      <div class="row">${poll.data && [link(url`#/sales/${id}`, saleName(poll.data)), phaseBadge(poll.data)]}</div>
      <div class="inline">${children}</div>
    </div>
    ${loaded(poll, (sale) => html`<${Chart} key=${id} sale=${sale} />`)}`;
}
