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
  balance: t("It goes back to the buyer's balance at once."),
  stripe: t("It goes back through Stripe."),
  merchant: t("This only records it: return the money in your own checkout."),
};

const otherWays = oneOf({
  balance: t("To the buyer's balance"),
  merchant: t("I return it myself; only record it"),
  stripe: t("Through Stripe again"),
});

// The server decides the default, at the moment of the refund: another admin may send the order meanwhile.
const restocking = oneOf({
  default: t("Back on sale, unless they were sent"),
  yes: t("Back on sale"),
  no: t("Not back on sale"),
});

/** @param {Admin.Order} order */
function refund(order) {
  const moves = url`/orders/${order.id}/refund`;
  const left = refundable(order);
  const failed = hasFailedRefund(order) ? order.refunds?.at(-1) : undefined;
  const way = failed || left === 0 ? "" : waysBack[ownPayment(order)?.method ?? "stripe"];
  ask({
    title: t("Refund {buyer}?", { buyer: order.buyer }),
    text: t("{amount} is left to refund. {way} A refund cannot be undone.", { amount: formatMoney(left), way }),
    fields: [
      { name: "amount", label: t("Amount"), kind: money(Math.min(1, left), left), wide: true },
      { name: "method", label: t("How it goes back"), kind: otherWays, wide: true, when: () => Boolean(failed) },
      {
        name: "restock",
        label: t("The units"),
        kind: restocking,
        wide: true,
        hint: t("Only once all of the order is refunded."),
      },
    ],
    base: { amount: Math.min(left, failed?.amount ?? left), method: "balance", restock: "default" },
    yes: (peek) => `${t("Refund")} ${peek("amount") === undefined ? "" : formatMoney(peek("amount"))}`,
    danger: true,
    moves,
    act: ({ amount, method, restock }) =>
      move(moves, {
        // Only a refund with no amount closes an order that has no money left, and takes in surplus payments.
        ...(amount !== left && { amount, paymentId: failed?.paymentId }),
        method,
        restock: restock === "default" ? undefined : restock === "yes",
      }),
    done: t("Refund made."),
  });
}

/** @param {Admin.Order} order */
const overrideDispute = (order) =>
  ask({
    title: t("Allow sending in spite of the dispute?"),
    text: t("You may then lose both the goods and the money."),
    yes: t("Allow sending"),
    danger: true,
    act: () => change("POST", url`/orders/${order.id}/override-dispute`),
    done: t("The order can be sent."),
  });

/** @param {Admin.Order} order */
function recordPayment(order) {
  const moves = url`/orders/${order.id}/payments`;
  const amount = formatMoney(order.amount);
  ask({
    title: t("Record a payment of {amount}?", { amount }),
    text: t("For money that you have taken yourself. The order becomes paid."),
    fields: [{ name: "reference", label: t("Your reference for the payment"), kind: text(), wide: true }],
    yes: t("Record {amount}", { amount }),
    moves,
    act: ({ reference }) => move(moves, { reference, amount: order.amount }),
    done: t("Payment recorded."),
  });
}

/** @param {Admin.Order} order */
const cancel = (order) =>
  ask({
    title: t("Cancel this order?"),
    text: t("Its units go back on sale. No money has been taken."),
    yes: t("Cancel the order"),
    danger: true,
    async act() {
      const { status } = await change("POST", url`/orders/${order.id}/cancel`);
      toast(status === "cancelled" ? t("Order cancelled.") : t("The order is cancelled once Stripe confirms that it is unpaid."));
    },
  });

/** @param {Admin.Order} order */
const extend = (order) =>
  ask({
    title: t("Give more time to pay"),
    fields: [{ name: "payBy", label: t("Pay by"), kind: instant, wide: true, hint: t("Within 7 days") }],
    base: { payBy: new Date(Math.ceil((Math.max(now(), Date.parse(order.payBy ?? "")) + EXTENSION_MS) / 60_000) * 60_000).toISOString() },
    yes: t("Extend"),
    act: (values) => change("POST", url`/orders/${order.id}/extend`, values),
    done: t("Deadline extended."),
  });

/** @param {Admin.Order} order */
const fulfil = (order) =>
  ask({
    title: order.fulfilment ? t("Correct the shipment") : t("Mark as sent"),
    fields: [
      { name: "carrier", label: t("Carrier"), kind: text(), optional: !order.fulfilment?.carrier, wide: true },
      { name: "tracking", label: t("Tracking number"), kind: text(), optional: !order.fulfilment?.tracking, wide: true },
    ],
    base: order.fulfilment,
    yes: order.fulfilment ? t("Save") : t("Mark as sent"),
    act: (values) => change("POST", url`/orders/${order.id}/fulfil`, values),
    done: t("Shipment saved."),
  });

/** @param {Admin.Order} order */
const archive = (order) =>
  ask({
    title: t("Archive this order?"),
    text: t(
      "Your lists and exports then leave it out, unless you ask for archived orders. The buyer still sees it, and you can undo this.",
    ),
    yes: t("Archive the order"),
    act: () => change("POST", url`/orders/${order.id}/archive`),
    done: t("Order archived."),
  });

/** @param {Admin.Order} order */
const unarchive = (order) =>
  ask({
    title: t("Put this order back in your lists?"),
    yes: t("Unarchive the order"),
    act: () => change("POST", url`/orders/${order.id}/unarchive`),
    done: t("Order unarchived."),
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
    [unpaid, t("Cancel"), cancel, "danger"],
    [unpaid, t("Give more time"), extend],
    [unpaid, t("Record a payment"), recordPayment],
    [refundable(order) > 0 || closable, t("Refund"), refund],
    [held, t("Override the dispute"), overrideDispute],
    [paid && !held, order.fulfilment ? t("Edit shipment") : t("Fulfil"), fulfil, order.fulfilment ? "" : "primary"],
    [!paid && order.status !== "pending_payment" && !order.archived, t("Archive"), archive],
    [Boolean(order.archived), t("Unarchive"), unarchive],
  ];
  return actions.map(([possible, name, act, look]) => possible && html`<${Change} look=${look} onClick=${() => act(order)}>${name}<//>`);
}
