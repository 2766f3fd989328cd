import { badge, facts } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePaymentSettings } from "../../lib/payment_settings.js";
import { navigate, url } from "../../lib/router.js";
import { change, idempotentPost, read, useLive } from "../api.js";
import { money } from "../forms/field_types.js";
import { LatestOrders } from "../orders/list.js";
import { outcomeBadge } from "../orders/payments.js";
import { buyerLink, orderLink } from "../orders/status.js";
import { shortTime } from "../time_zone.js";
import { ChangeButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { SearchBox } from "../ui/filters.js";
import { Card, empty, Page } from "../ui/page.js";
import { List, table } from "../ui/table.js";
import { block } from "./blocks.js";

const REFRESH_MS = 5000;

/** @type {import("../ui/table.js").Column<Api.Order>[]} */
const buyerColumns = [
  [t("Buyer"), (order) => buyerLink(order.buyer)],
  [t("Name|person"), (order) => order.contact?.name ?? order.shipTo?.name ?? "—"],
  [t("Last order"), (order) => shortTime(order.createdAt), "number"],
];

/** @param {Admin.Get<"/orders">} page */
function recentBuyers({ items }) {
  const latest = items.filter((order) => order === items.find(({ buyer }) => buyer === order.buyer));
  return latest.length ? table(buyerColumns, latest) : empty(t("Nobody has ordered yet."));
}

/** @param {Admin.TopUp} topUp */
function topUpBadges({ refunds = [], disputes = [], status, test }) {
  return html`<span class="row tight">
    ${outcomeBadge(status)}
    ${refunds.some((refund) => refund.status !== "failed") && badge(t("Refunded"), "info")}
    ${disputes.some((dispute) => dispute.status === "open") && badge(t("Disputed"), "bad")}
    ${disputes.some((dispute) => dispute.status === "lost") && badge(t("Dispute lost"), "bad")}
    ${test && badge(t("Test payment"), "warn")}
  </span>`;
}

/** @type {import("../ui/table.js").Column<Admin.TopUp>[]} */
const topUpColumns = [
  [t("When"), (topUp) => shortTime(topUp.createdAt)],
  [t("Status"), topUpBadges],
  [t("Amount"), (topUp) => formatMoney(topUp.amount), "number"],
  [t("Owed"), (topUp) => (topUp.owed ? formatMoney(topUp.owed) : "—"), "number"],
];

/** Lists the top-ups on which a buyer owes money. Those may remain after top-ups are turned off. */
function Owing() {
  const topUpsAreOn = usePaymentSettings().data?.topUps;
  const someAreOwed = useLive(() => read("/top-ups", { owing: true, limit: 1 }), []).data?.items[0] !== undefined;
  if (!topUpsAreOn && !someAreOwed) return null;
  return html`<${Card} title=${t("Money owed")}
    about=${t("Top-ups that were spent, and then refunded or disputed.")}>
    <${List} route="/top-ups" params=${{ owing: true }} emptyText=${t("Nobody owes anything.")}
      columns=${[[t("Buyer"), (/** @type {Admin.TopUp} */ topUp) => buyerLink(topUp.buyer)], ...topUpColumns]} />
  <//>`;
}

/** @param {{buyer: string}} props */
function TopUps({ buyer }) {
  const hasSome = useLive(() => read("/top-ups", { buyer, limit: 1 }), [buyer]).data?.items[0] !== undefined;
  return (
    hasSome &&
    html`<${Card} title=${t("Top-ups")}><${List} route="/top-ups" params=${{ buyer }} columns=${topUpColumns} emptyText="" /><//>`
  );
}

export function AccountsPage() {
  const orders = useLive(() => read("/orders", { limit: 25 }), []);
  const open = (/** @type {string} */ buyer) => buyer && navigate(url`#/accounts/${buyer}`);
  return html`<${Page} title=${t("Accounts")}>
    <${Card} title=${t("Find an account")}
      about=${t("Every buyer has one. Letter case matters in an id.")}>
      <${SearchBox} label=${t("Buyer's id")} button=${t("Open|button")} find=${open} />
    <//>
    <${Owing} />
    <${Card} title=${t("Recent buyers")}>${loaded(orders, recentBuyers)}<//>
  <//>`;
}

const kinds = {
  credit: t("Credit"),
  payment: t("Payment"),
  refund: t("Refund"),
  top_up: t("Top-up"),
  top_up_taken_back: t("Top-up taken back"),
  top_up_restored: t("Top-up restored"),
};

/** @type {import("../ui/table.js").Column<Api.Entry>[]} */
const entryColumns = [
  [t("Entry"), (entry) => html`${kinds[entry.kind]} ${entry.test && badge(t("Test payment"), "warn")}`],
  [t("Order"), (entry) => (entry.orderId ? orderLink(entry.orderId) : "—")],
  [t("When"), (entry) => shortTime(entry.createdAt)],
  [t("Amount"), (entry) => (entry.amount > 0 ? "+" : "") + formatMoney(entry.amount), "number"],
  [t("Balance"), (entry) => formatMoney(entry.balance), "number"],
];

/** @param {string} buyer */
function credit(buyer) {
  const request = idempotentPost("/accounts/{buyer}/credits", { buyer });
  openDialog({
    title: t("Add credit for {buyer}?", { buyer }),
    text: t("They can spend it at once. A credit cannot be taken back."),
    fields: [{ name: "amount", label: t("Amount"), type: money(1), wide: true }],
    button: (currentValue) =>
      currentValue("amount") ? t("Add {amount}", { amount: formatMoney(currentValue("amount")) }) : t("Add|credit"),
    request,
    onConfirm: request.send,
    successText: t("Credit added."),
  });
}

/** @param {string} buyer */
const erase = (buyer) =>
  openDialog({
    title: t("Erase the details of {buyer}?", { buyer }),
    text: t("Contacts and addresses go from all their orders, sent or not. Orders and amounts stay. This cannot be undone."),
    button: t("Erase the details"),
    danger: true,
    onConfirm: () => change("POST", "/accounts/{buyer}/erase", { buyer }),
    successText: t("Details erased."),
  });

/** @param {{id: string}} props */
export function AccountPage({ id }) {
  const account = useLive(() => read("/accounts/{buyer}", { buyer: id }), [id], REFRESH_MS);
  const actions = html`
    <${ChangeButton} look="danger" onClick=${() => erase(id)}>${t("Erase details")}<//>
    <${ChangeButton} onClick=${() => block({ buyer: id })}>${t("Block")}<//>
    <${ChangeButton} look="primary" onClick=${() => credit(id)}>${t("Add credit")}<//>`;
  return html`<${Page} title=${id} back=${["#/accounts", t("Accounts")]} actions=${account.data && actions}>
    ${loaded(
      account,
      ({ balance, owed }) => html`
        ${facts(
          [
            [t("Balance"), formatMoney(balance)],
            [t("Owed to you"), owed && formatMoney(owed)],
          ],
          "figures",
        )}
        <${Card} title=${t("Entries")}>
          <${List} route="/accounts/{buyer}/entries" params=${{ buyer: id }} columns=${entryColumns} emptyText=${t("No money has moved in this account.")} />
        <//>
        <${TopUps} buyer=${id} />
        <${LatestOrders} query=${{ buyer: id }} />`,
    )}
  <//>`;
}
