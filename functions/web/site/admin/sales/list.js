import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { Change } from "../ui/buttons.js";
import { link, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { briefly } from "../zone.js";
import { phaseBadge, saleName, stockMeter } from "./standing.js";

/** @type {import("../ui/table.js").Column<Admin.Sale>[]} */
export const saleColumns = [
  [t("Sale"), (sale) => link(url`#/sales/${sale.id}`, saleName(sale))],
  [t("Status"), phaseBadge],
  [t("Taken"), stockMeter],
  [t("Starts"), (sale) => briefly(sale.startsAt)],
  [t("Ends"), (sale) => briefly(sale.endsAt)],
  [t("Price"), (sale) => formatMoney(sale.price), "number"],
];

export const NewSaleButton = () => html`<${Change} look="primary" href="#/sales/-/new">${t("Create a sale")}<//>`;

export const SalesPage = () => html`<${Page} title=${t("Sales")} actions=${html`<${NewSaleButton} />`}>
  <div class="card">
    <${List} path="/sales" columns=${saleColumns} none=${t("There are no sales yet. Create the first one.")} />
  </div>
<//>`;
