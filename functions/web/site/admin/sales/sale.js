import { useNow } from "../../lib/clock.js";
import { facts, link } from "../../lib/elements.js";
import { formatCount, formatDuration, formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { needsPass } from "../../lib/sales.js";
import { useLive } from "../api.js";
import { LatestOrders } from "../orders/list.js";
import { Suspects } from "../pages/blocks.js";
import { formatInZone, timeOfDay } from "../time_zone.js";
import { ChangeButton, Copyable } from "../ui/buttons.js";
import { Failure, loaded } from "../ui/failure.js";
import { Card, Page } from "../ui/page.js";
import { table } from "../ui/table.js";
import { saleActions } from "./actions.js";
import { Chart } from "./chart.js";
import { saleColumns } from "./list.js";
import { admissions, challenges } from "./settings.js";
import { phaseBadge, saleName, sizesOf, useSale } from "./status.js";
import { StockCard } from "./stock.js";

const SIZES_REFRESH_MS = 10_000;

/** @param {{sale: Admin.Sale}} props */
function Countdown({ sale }) {
  const now = useNow();
  const [toStart = 0, toEnd = 0] = [sale.startsAt, sale.endsAt].map((instant) => Date.parse(instant) - now);
  const left = formatDuration(toStart > 0 ? toStart : toEnd);
  return (
    toEnd > 0 && html`<span class="muted clock">${toStart > 0 ? t("Starts in {left}", { left }) : t("Ends in {left}", { left })}</span>`
  );
}

/** @param {Admin.Sale} sale */
function describeLine({ turn, phase }) {
  if (!turn || phase === "ended") return undefined;
  if (turn.open) return t("Nobody waits in the line, so whoever joins may buy.");
  if (turn.number === 0) return t("The line has called nobody yet.");
  if (!turn.endsAt) return t("The line waits after turn {number}.", { number: turn.number });
  const until = timeOfDay(turn.endsAt);
  return t("Turn {number} of the line runs until {until}.", { number: turn.number, until });
}

/** @param {Admin.Sale & {unconfirmed?: boolean}} sale */
const unconfirmedNotice = ({ unconfirmed }) =>
  unconfirmed &&
  html`<p class="notice warn" role="status">${t("This page shows what is saved. The gate, which lets buyers in, has not confirmed it, so a recent pause, end or edit may not be in force yet. This notice goes once it is.")}</p>`;

/** @param {Admin.Sale} sale */
const settings = (sale) =>
  facts([
    [t("Product"), link(url`#/products/${sale.sku}`, sale.sku)],
    [t("Price"), formatMoney(sale.price)],
    [t("Shipping fee"), sale.shippingFee > 0 && formatMoney(sale.shippingFee)],
    [t("Starts"), formatInZone(sale.startsAt)],
    [t("Ends"), formatInZone(sale.endsAt)],
    [t("Limit"), formatCount(sale.limitPerBuyer)],
    [t("Time to pay"), formatDuration(sale.paymentWindowSeconds * 1000)],
    [t("Admission"), admissions[sale.admission]],
    [t("Challenge"), sale.challenge !== "none" && challenges[sale.challenge]],
    [t("Doors open"), needsPass(sale) && formatInZone(sale.passesFrom)],
    [t("The draw closes"), sale.admission === "queue" && formatInZone(sale.entriesCloseAt)],
    [t("Id"), html`<${Copyable} text=${sale.id} />`],
  ]);

/** @param {{id: string}} props */
export function SalePage({ id }) {
  const poll = useSale(id);
  const sale = poll.data;
  const group = useLive(
    async () => sale && sizesOf(sale),
    [sale?.group, sale?.test],
    (all) => (all && all.length > 1 ? SIZES_REFRESH_MS : 0),
  );
  // This sale's own row comes from its own poll, which is more frequent.
  const sizes = sale && (group.error ? [sale] : group.data?.map((size) => (size.id === sale.id ? sale : size)));
  const addSizes = html`<${ChangeButton} look="small" href=${url`#/sales/${id}/new`}>${t("Add sizes")}<//>`;
  const storefront = html`<a href=${url`./#/sales/${id}`} target="_blank" rel="noopener">${t("Open in the storefront")}</a>`;

  return html`<${Page} title=${sale ? saleName(sale) : t("Sale")} back=${["#/sales", t("Sales")]}
    badges=${sale && phaseBadge(sale)} actions=${sale && saleActions(sale, sizes)}>
    ${loaded(
      poll,
      (sale) => html`
        ${unconfirmedNotice(sale)}
        <${Card} title=${t("Demand")} about=${describeLine(sale)} actions=${html`<${Countdown} sale=${sale} />`}><${Chart} sale=${sale} /><//>
        <div class="columns">
          <${StockCard} sale=${sale} />
          <${Card} title=${t("Settings")} actions=${storefront}>${settings(sale)}<//>
        </div>
        <${Card} title=${t("Sizes")} about=${t("Each has its own stock. They share each buyer's limit.")} actions=${addSizes}>
          <${Failure} problem=${group.error} retry=${group.refresh} />
          ${sizes && sizes.length > 1 && table(saleColumns, sizes)}
        <//>
        <${LatestOrders} query=${{ sale: id }} />
        ${needsPass(sale) && html`<${Card} title=${t("Suspects")}><${Suspects} id=${id} /><//>`}`,
    )}
  <//>`;
}
