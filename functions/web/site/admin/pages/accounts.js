import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePaymentSettings } from "../../lib/payment_settings.js";
import { navigate, url } from "../../lib/router.js";
import { change, move, read, useLive } from "../api.js";
import { money } from "../forms/kinds.js";
import { LatestOrders } from "../orders/list.js";
import { outcomeBadge } from "../orders/money.js";
import { buyerLink, orderLink } from "../orders/standing.js";
import { Change } from "../ui/buttons.js";
import { ask } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { Finder } from "../ui/filters.js";
import { badge, Card, empty, facts, Page } from "../ui/page.js";
import { List, table } from "../ui/table.js";
import { briefly } from "../zone.js";
import { block } from "./blocks.js";

const REFRESH_MS = 5000;

/** @type {import("../ui/table.js").Column<Admin.Order>[]} */
const buyerColumns = [
  [t("Buyer"), (order) => buyerLink(order.buyer)],
  [t("Name|person"), (order) => order.contact?.name ?? order.shipTo?.name ?? "—"],
  [t("Last order"), (order) => briefly(order.createdAt), "number"],
];

/** @param {Admin.Page<Admin.Order>} page */
function recentBuyers({ items }) {
  const latest = items.filter((order) => order === items.find(({ buyer }) => buyer === order.buyer));
  return latest.length ? table(buyerColumns, latest) : empty(t("Nobody has ordered yet."));
}

/** @param {Admin.TopUp} topUp */
function topUpHistory({ refunds = [], disputes = [], status, test }) {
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
  [t("When"), (topUp) => briefly(topUp.createdAt)],
  [t("Status"), topUpHistory],
  [t("Amount"), (topUp) => formatMoney(topUp.amount), "number"],
  [t("Owed"), (topUp) => (topUp.owed ? formatMoney(topUp.owed) : "—"), "number"],
];

/** It also shows while top-ups are off, if some from before are owed on. */
function Owing() {
  const topUpsAreOn = usePaymentSettings().data?.topUps;
  const someAreOwed = useLive(() => read("/top-ups", { owing: true, limit: 1 }), []).data?.items.length > 0;
  if (!topUpsAreOn && !someAreOwed) return null;
  return html`<${Card} title=${t("Money owed")}
    about=${t("Top-ups that were spent, and then refunded or disputed.")}>
    <${List} path="/top-ups" query=${{ owing: true }} none=${t("Nobody owes anything.")}
      columns=${[[t("Buyer"), (/** @type {Admin.TopUp} */ topUp) => buyerLink(topUp.buyer)], ...topUpColumns]} />
  <//>`;
}

/** @param {{buyer: string}} props */
function TopUps({ buyer }) {
  const hasSome = useLive(() => read("/top-ups", { buyer, limit: 1 }), [buyer]).data?.items.length > 0;
  return hasSome && html`<${Card} title=${t("Top-ups")}><${List} path="/top-ups" query=${{ buyer }} columns=${topUpColumns} none="" /><//>`;
}

export function AccountsPage() {
  const orders = useLive(() => read("/orders", { limit: 25 }), []);
  const open = (/** @type {string} */ buyer) => buyer && navigate(url`#/accounts/${buyer}`);
  return html`<${Page} title=${t("Accounts")}>
    <${Card} title=${t("Find an account")}
      about=${t("Every buyer has one. Letter case matters in an id.")}>
      <${Finder} label=${t("Buyer's id")} button=${t("Open|button")} find=${open} />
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

/** @type {import("../ui/table.js").Column<Admin.Entry>[]} */
const entryColumns = [
  [t("Entry"), (entry) => html`${kinds[entry.kind]} ${entry.test && badge(t("Test payment"), "warn")}`],
  [t("Order"), (entry) => (entry.orderId ? orderLink(entry.orderId) : "—")],
  [t("When"), (entry) => briefly(entry.createdAt)],
  [t("Amount"), (entry) => (entry.amount > 0 ? "+" : "") + formatMoney(entry.amount), "number"],
  [t("Balance"), (entry) => formatMoney(entry.balance), "number"],
];

/** @param {string} buyer */
function credit(buyer) {
  const moves = url`/accounts/${buyer}/credits`;
  ask({
    title: t("Add credit for {buyer}?", { buyer }),
    text: t("They can spend it at once. A credit cannot be taken back."),
    fields: [{ name: "amount", label: t("Amount"), kind: money(1), wide: true }],
    yes: (peek) => (peek("amount") ? t("Add {amount}", { amount: formatMoney(peek("amount")) }) : t("Add|credit")),
    moves,
    act: (values) => move(moves, values),
    done: t("Credit added."),
  });
}

/** @param {string} buyer */
const erase = (buyer) =>
  ask({
    title: t("Erase the details of {buyer}?", { buyer }),
    text: t("Contacts and addresses go from all their orders, sent or not. Orders and amounts stay. This cannot be undone."),
    yes: t("Erase the details"),
    danger: true,
    act: () => change("POST", url`/accounts/${buyer}/erase`),
    done: t("Details erased."),
  });

/** @param {{id: string}} props */
export function AccountPage({ id }) {
  const account = useLive(() => read(url`/accounts/${id}`), [id], REFRESH_MS);
  const actions = html`
    <${Change} look="danger" onClick=${() => erase(id)}>${t("Erase details")}<//>
    <${Change} onClick=${() => block({ buyer: id })}>${t("Block")}<//>
    <${Change} look="primary" onClick=${() => credit(id)}>${t("Add credit")}<//>`;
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
          <${List} path=${url`/accounts/${id}/entries`} columns=${entryColumns} none=${t("No money has moved in this account.")} />
        <//>
        <${TopUps} buyer=${id} />
        <${LatestOrders} query=${{ buyer: id }} />`,
    )}
  <//>`;
}
