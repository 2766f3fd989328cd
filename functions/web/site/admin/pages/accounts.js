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
  [t("Buyer", "买家"), (order) => buyerLink(order.buyer)],
  [t("Name", "姓名"), (order) => order.contact?.name ?? order.shipTo?.name ?? "—"],
  [t("Last order", "最近下单"), (order) => briefly(order.createdAt), "number"],
];

/** @param {Admin.Page<Admin.Order>} page */
function recentBuyers({ items }) {
  const latest = items.filter((order) => order === items.find(({ buyer }) => buyer === order.buyer));
  return latest.length ? table(buyerColumns, latest) : empty(t("Nobody has ordered yet.", "还没有人下单。"));
}

/** @param {Admin.TopUp} topUp */
function topUpHistory({ refunds = [], disputes = [], status, test }) {
  return html`<span class="row tight">
    ${outcomeBadge(status)}
    ${refunds.some((refund) => refund.status !== "failed") && badge(t("Refunded", "已退款"), "info")}
    ${disputes.some((dispute) => dispute.status === "open") && badge(t("Disputed", "有争议"), "bad")}
    ${disputes.some((dispute) => dispute.status === "lost") && badge(t("Dispute lost", "争议败诉"), "bad")}
    ${test && badge(t("Test payment", "测试付款"), "warn")}
  </span>`;
}

/** @type {import("../ui/table.js").Column<Admin.TopUp>[]} */
const topUpColumns = [
  [t("When", "时间"), (topUp) => briefly(topUp.createdAt)],
  [t("Status", "状态"), topUpHistory],
  [t("Amount", "金额"), (topUp) => formatMoney(topUp.amount), "number"],
  [t("Owed", "欠款"), (topUp) => (topUp.owed ? formatMoney(topUp.owed) : "—"), "number"],
];

/** It also shows while top-ups are off, if some from before are owed on. */
function Owing() {
  const topUpsAreOn = usePaymentSettings().data?.topUps;
  const someAreOwed = useLive(() => read("/top-ups", { owing: true, limit: 1 }), []).data?.items.length > 0;
  if (!topUpsAreOn && !someAreOwed) return null;
  return html`<${Card} title=${t("Money owed", "欠款")}
    about=${t("Top-ups that were spent, and then refunded or disputed.", "充值已被使用，之后又被退款或提出争议。")}>
    <${List} path="/top-ups" query=${{ owing: true }} none=${t("Nobody owes anything.", "没有欠款。")}
      columns=${[[t("Buyer", "买家"), (/** @type {Admin.TopUp} */ topUp) => buyerLink(topUp.buyer)], ...topUpColumns]} />
  <//>`;
}

/** @param {{buyer: string}} props */
function TopUps({ buyer }) {
  const hasSome = useLive(() => read("/top-ups", { buyer, limit: 1 }), [buyer]).data?.items.length > 0;
  return (
    hasSome &&
    html`<${Card} title=${t("Top-ups", "充值记录")}><${List} path="/top-ups" query=${{ buyer }} columns=${topUpColumns} none="" /><//>`
  );
}

export function AccountsPage() {
  const orders = useLive(() => read("/orders", { limit: 25 }), []);
  const open = (/** @type {string} */ buyer) => buyer && navigate(url`#/accounts/${buyer}`);
  return html`<${Page} title=${t("Accounts", "账户")}>
    <${Card} title=${t("Find an account", "查找账户")}
      about=${t("Every buyer has one. Letter case matters in an id.", "每位买家都有账户。ID 区分大小写。")}>
      <${Finder} label=${t("Buyer's id", "买家 ID")} button=${t("Open", "打开")} find=${open} />
    <//>
    <${Owing} />
    <${Card} title=${t("Recent buyers", "最近的买家")}>${loaded(orders, recentBuyers)}<//>
  <//>`;
}

const kinds = {
  credit: t("Credit", "商家充值"),
  payment: t("Payment", "付款"),
  refund: t("Refund", "退款"),
  top_up: t("Top-up", "买家充值"),
  top_up_taken_back: t("Top-up taken back", "充值扣回"),
  top_up_restored: t("Top-up restored", "充值恢复"),
};

/** @type {import("../ui/table.js").Column<Admin.Entry>[]} */
const entryColumns = [
  [t("Entry", "类型"), (entry) => html`${kinds[entry.kind]} ${entry.test && badge(t("Test payment", "测试付款"), "warn")}`],
  [t("Order", "订单"), (entry) => (entry.orderId ? orderLink(entry.orderId) : "—")],
  [t("When", "时间"), (entry) => briefly(entry.createdAt)],
  [t("Amount", "金额"), (entry) => (entry.amount > 0 ? "+" : "") + formatMoney(entry.amount), "number"],
  [t("Balance", "余额"), (entry) => formatMoney(entry.balance), "number"],
];

/** @param {string} buyer */
function credit(buyer) {
  const moves = url`/accounts/${buyer}/credits`;
  ask({
    title: t(`Add credit for ${buyer}?`, `为 ${buyer} 充值？`),
    text: t("They can spend it at once. A credit cannot be taken back.", "充值后可立即使用，且无法撤回。"),
    fields: [{ name: "amount", label: t("Amount", "金额"), kind: money(1), wide: true }],
    yes: (peek) => (peek("amount") ? t(`Add ${formatMoney(peek("amount"))}`, `充值 ${formatMoney(peek("amount"))}`) : t("Add", "充值")),
    moves,
    act: (values) => move(moves, values),
    done: t("Credit added.", "已充值。"),
  });
}

/** @param {string} buyer */
const erase = (buyer) =>
  ask({
    title: t(`Erase the details of ${buyer}?`, `清除 ${buyer} 的个人信息？`),
    text: t(
      "Contacts and addresses go from all their orders, sent or not. Orders and amounts stay. This cannot be undone.",
      "将清除其所有订单（含未发货订单）的联系方式和地址，订单与金额会保留。此操作无法撤销。",
    ),
    yes: t("Erase the details", "清除信息"),
    danger: true,
    act: () => change("POST", url`/accounts/${buyer}/erase`),
    done: t("Details erased.", "个人信息已清除。"),
  });

/** @param {{id: string}} props */
export function AccountPage({ id }) {
  const account = useLive(() => read(url`/accounts/${id}`), [id], REFRESH_MS);
  const actions = html`
    <${Change} look="danger" onClick=${() => erase(id)}>${t("Erase details", "清除个人信息")}<//>
    <${Change} onClick=${() => block({ buyer: id })}>${t("Block", "封禁")}<//>
    <${Change} look="primary" onClick=${() => credit(id)}>${t("Add credit", "充值")}<//>`;
  return html`<${Page} title=${id} back=${["#/accounts", t("Accounts", "账户")]} actions=${account.data && actions}>
    ${loaded(
      account,
      ({ balance, owed }) => html`
        ${facts(
          [
            [t("Balance", "余额"), formatMoney(balance)],
            [t("Owed to you", "欠款"), owed && formatMoney(owed)],
          ],
          "figures",
        )}
        <${Card} title=${t("Entries", "收支明细")}>
          <${List} path=${url`/accounts/${id}/entries`} columns=${entryColumns} none=${t("No money has moved in this account.", "该账户还没有收支记录。")} />
        <//>
        <${TopUps} buyer=${id} />
        <${LatestOrders} query=${{ buyer: id }} />`,
    )}
  <//>`;
}
