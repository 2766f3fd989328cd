import { now } from "../../lib/clock.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { change, move } from "../api.js";
import { instant } from "../forms/instant.js";
import { money, oneOf, text } from "../forms/kinds.js";
import { Change } from "../ui/buttons.js";
import { ask } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { hasFailedRefund, holdingDisputes, ownPayment, refundable } from "./standing.js";

const EXTENSION_MS = 30 * 60_000;

/** @type {Record<string, string>} */
const waysBack = {
  balance: t("It goes back to the buyer's balance at once.", "款项会立即退回买家余额。"),
  stripe: t("It goes back through Stripe.", "款项将通过 Stripe 原路退回。"),
  merchant: t("This only records it: return the money in your own checkout.", "此处仅作记录，请在自有收银台实际退款。"),
};

const otherWays = oneOf({
  balance: t("To the buyer's balance", "退至买家余额"),
  merchant: t("I return it myself; only record it", "由我自行退还，此处仅作记录"),
  stripe: t("Through Stripe again", "再次通过 Stripe 退款"),
});

// The server decides the default, at the moment of the refund: another admin may send the order meanwhile.
const restocking = oneOf({
  default: t("Back on sale, unless they were sent", "未发货则重新投入销售"),
  yes: t("Back on sale", "重新投入销售"),
  no: t("Not back on sale", "不再销售"),
});

/** @param {Admin.Order} order */
function refund(order) {
  const moves = url`/orders/${order.id}/refund`;
  const left = refundable(order);
  const failed = hasFailedRefund(order) ? order.refunds?.at(-1) : undefined;
  const way = failed || left === 0 ? "" : waysBack[ownPayment(order)?.method ?? "stripe"];
  ask({
    title: t(`Refund ${order.buyer}?`, `退款给 ${order.buyer}？`),
    text: t(
      `${formatMoney(left)} is left to refund. ${way} A refund cannot be undone.`,
      `可退金额为 ${formatMoney(left)}。${way}退款无法撤销。`,
    ),
    fields: [
      { name: "amount", label: t("Amount", "金额"), kind: money(Math.min(1, left), left), wide: true },
      { name: "method", label: t("How it goes back", "退款方式"), kind: otherWays, wide: true, when: () => Boolean(failed) },
      {
        name: "restock",
        label: t("The units", "商品处理"),
        kind: restocking,
        wide: true,
        hint: t("Only once all of the order is refunded.", "仅在全额退款后生效。"),
      },
    ],
    base: { amount: Math.min(left, failed?.amount ?? left), method: "balance", restock: "default" },
    yes: (peek) => `${t("Refund", "退款")} ${peek("amount") === undefined ? "" : formatMoney(peek("amount"))}`,
    danger: true,
    moves,
    act: ({ amount, method, restock }) =>
      move(moves, {
        // Only a refund with no amount closes an order that has no money left, and takes in surplus payments.
        ...(amount !== left && { amount, paymentId: failed?.paymentId }),
        method,
        restock: restock === "default" ? undefined : restock === "yes",
      }),
    done: t("Refund made.", "已发起退款。"),
  });
}

/** @param {Admin.Order} order */
const overrideDispute = (order) =>
  ask({
    title: t("Allow sending in spite of the dispute?", "存在争议，仍允许发货？"),
    text: t("You may then lose both the goods and the money.", "这样做可能货款两失。"),
    yes: t("Allow sending", "允许发货"),
    danger: true,
    act: () => change("POST", url`/orders/${order.id}/override-dispute`),
    done: t("The order can be sent.", "订单可以发货了。"),
  });

/** @param {Admin.Order} order */
function recordPayment(order) {
  const moves = url`/orders/${order.id}/payments`;
  const amount = formatMoney(order.amount);
  ask({
    title: t(`Record a payment of ${amount}?`, `登记 ${amount} 的付款？`),
    text: t("For money that you have taken yourself. The order becomes paid.", "用于你自行收取的款项。登记后订单将变为已付款。"),
    fields: [{ name: "reference", label: t("Your reference for the payment", "付款凭证号"), kind: text(), wide: true }],
    yes: t(`Record ${amount}`, `登记 ${amount}`),
    moves,
    act: ({ reference }) => move(moves, { reference, amount: order.amount }),
    done: t("Payment recorded.", "付款已登记。"),
  });
}

/** @param {Admin.Order} order */
const cancel = (order) =>
  ask({
    title: t("Cancel this order?", "取消此订单？"),
    text: t("Its units go back on sale. No money has been taken.", "商品将重新投入销售。该订单尚未收款。"),
    yes: t("Cancel the order", "取消订单"),
    danger: true,
    async act() {
      const { status } = await change("POST", url`/orders/${order.id}/cancel`);
      toast(
        status === "cancelled"
          ? t("Order cancelled.", "订单已取消。")
          : t("The order is cancelled once Stripe confirms that it is unpaid.", "Stripe 确认未付款后，订单即会取消。"),
      );
    },
  });

/** @param {Admin.Order} order */
const extend = (order) =>
  ask({
    title: t("Give more time to pay", "延长付款时间"),
    fields: [{ name: "payBy", label: t("Pay by", "付款截止"), kind: instant, wide: true, hint: t("Within 7 days", "最长 7 天") }],
    base: { payBy: new Date(Math.ceil((Math.max(now(), Date.parse(order.payBy ?? "")) + EXTENSION_MS) / 60_000) * 60_000).toISOString() },
    yes: t("Extend", "延长"),
    act: (values) => change("POST", url`/orders/${order.id}/extend`, values),
    done: t("Deadline extended.", "付款时间已延长。"),
  });

/** @param {Admin.Order} order */
const fulfil = (order) =>
  ask({
    title: order.fulfilment ? t("Correct the shipment", "修改发货信息") : t("Mark as sent", "标记为已发货"),
    fields: [
      { name: "carrier", label: t("Carrier", "承运商"), kind: text(), optional: !order.fulfilment?.carrier, wide: true },
      { name: "tracking", label: t("Tracking number", "运单号"), kind: text(), optional: !order.fulfilment?.tracking, wide: true },
    ],
    base: order.fulfilment,
    yes: order.fulfilment ? t("Save", "保存") : t("Mark as sent", "标记为已发货"),
    act: (values) => change("POST", url`/orders/${order.id}/fulfil`, values),
    done: t("Shipment saved.", "发货信息已保存。"),
  });

/** @param {Admin.Order} order */
const archive = (order) =>
  ask({
    title: t("Archive this order?", "归档此订单？"),
    text: t(
      "Your lists and exports then leave it out, unless you ask for archived orders. The buyer still sees it, and you can undo this.",
      "归档后，列表和导出默认不再包含此订单。买家仍可看到，且可随时取消归档。",
    ),
    yes: t("Archive the order", "归档订单"),
    act: () => change("POST", url`/orders/${order.id}/archive`),
    done: t("Order archived.", "订单已归档。"),
  });

/** @param {Admin.Order} order */
const unarchive = (order) =>
  ask({
    title: t("Put this order back in your lists?", "取消归档此订单？"),
    yes: t("Unarchive the order", "取消归档"),
    act: () => change("POST", url`/orders/${order.id}/unarchive`),
    done: t("Order unarchived.", "已取消归档。"),
  });

/** What can be done with an order as it stands. @param {Admin.Order} order */
export function orderActions(order) {
  const unpaid = order.status === "pending_payment" && !order.cancelRequestedAt;
  const paid = order.status === "paid";
  const held = paid && !order.fulfilment && holdingDisputes(order).length > 0;
  // A free order, or one whose money a dispute has taken, is closed by a refund of nothing.
  const closable = paid && !order.refunds?.some(({ status }) => status === "pending");
  /** @type {[boolean, string, (order: Admin.Order) => void, string?][]} */
  const actions = [
    [unpaid, t("Cancel", "取消"), cancel, "danger"],
    [unpaid, t("Give more time", "延长时间"), extend],
    [unpaid, t("Record a payment", "登记付款"), recordPayment],
    [refundable(order) > 0 || closable, t("Refund", "退款"), refund],
    [held, t("Override the dispute", "仍允许发货"), overrideDispute],
    [paid && !held, order.fulfilment ? t("Edit shipment", "修改发货") : t("Fulfil", "发货"), fulfil, order.fulfilment ? "" : "primary"],
    [!paid && order.status !== "pending_payment" && !order.archived, t("Archive", "归档"), archive],
    [Boolean(order.archived), t("Unarchive", "取消归档"), unarchive],
  ];
  return actions.map(([possible, name, act, look]) => possible && html`<${Change} look=${look} onClick=${() => act(order)}>${name}<//>`);
}
