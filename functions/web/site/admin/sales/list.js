import { link } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { shortTime } from "../time_zone.js";
import { ChangeButton } from "../ui/buttons.js";
import { Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { phaseBadge, saleName, stockMeter } from "./status.js";

/** @type {import("../ui/table.js").Column<Admin.Sale>[]} */
export const saleColumns = [
  [t("Sale"), (sale) => link(url`#/sales/${sale.id}`, saleName(sale))],
  [t("Status"), phaseBadge],
  [t("Taken"), stockMeter],
  [t("Starts"), (sale) => shortTime(sale.startsAt)],
  [t("Ends"), (sale) => shortTime(sale.endsAt)],
  [t("Price"), (sale) => formatMoney(sale.price), "number"],
];

export const NewSaleButton = () => html`<${ChangeButton} look="primary" href="#/sales/-/new">${t("Create a sale")}<//>`;

export const SalesPage = () => html`<${Page} title=${t("Sales")} actions=${html`<${NewSaleButton} />`}>
  <div class="card">
    <${List} route="/sales" columns=${saleColumns} emptyText=${t("There are no sales yet. Create the first one.")} />
  </div>
<//>`;
