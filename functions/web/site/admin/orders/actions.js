import { now } from "../../lib/clock.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { change, idempotentPost } from "../api.js";
import { dateTime } from "../forms/date_time.js";
import { money, oneOf, text } from "../forms/field_types.js";
import { ChangeButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { hasFailedRefund, isOnHold, ownPayment, refundable } from "./status.js";

const EXTENSION_MS = 30 * 60_000;

/** @type {Record<string, string>} */
const methodNotes = {
  balance: t("It goes back to the buyer's balance at once."),
  stripe: t("It goes back through Stripe."),
  merchant: t("This only records it: return the money in your own checkout."),
};

const methodsAfterFailure = oneOf({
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

/** @param {Api.Order} order */
function refund(order) {
  const request = idempotentPost("/orders/{id}/refund", { id: order.id });
  const left = refundable(order);
  const failed = hasFailedRefund(order) ? order.refunds?.at(-1) : undefined;
  const way = failed || left === 0 ? "" : methodNotes[ownPayment(order)?.method ?? "stripe"];
  openDialog({
    title: t("Refund {buyer}?", { buyer: order.buyer }),
    text: t("{amount} is left to refund. {way} A refund cannot be undone.", { amount: formatMoney(left), way }),
    fields: [
      { name: "amount", label: t("Amount"), type: money(Math.min(1, left), left), wide: true },
      { name: "method", label: t("How it goes back"), type: methodsAfterFailure, wide: true, when: () => Boolean(failed) },
      {
        name: "restock",
        label: t("The units"),
        type: restocking,
        wide: true,
        hint: t("Only once all of the order is refunded."),
      },
    ],
    base: { amount: Math.min(left, failed?.amount ?? left), method: "balance", restock: "default" },
    button: (currentValue) => `${t("Refund")} ${currentValue("amount") === undefined ? "" : formatMoney(currentValue("amount"))}`,
    danger: true,
    request,
    async onConfirm({ amount, method, restock }) {
      const { refunds = [] } = await request.send({
        // Send no amount for a full refund. Only then does the server also return surplus payments, and close an order with nothing left.
        ...(amount !== left && { amount, paymentId: failed?.paymentId }),
        method,
        restock: restock === "default" ? undefined : restock === "yes",
      });
      // One request makes a refund for each payment that it returns, all at the same instant.
      const pending = refunds.some(({ status, createdAt }) => status === "pending" && createdAt === refunds.at(-1)?.createdAt);
      toast(pending ? t("Refund started.") : t("Refund made."));
    },
  });
}

/** @param {Api.Order} order */
const overrideDispute = (order) =>
  openDialog({
    title: t("Allow sending in spite of the dispute?"),
    text: t("You may then lose both the goods and the money."),
    button: t("Allow sending"),
    danger: true,
    onConfirm: () => change("POST", "/orders/{id}/override-dispute", { id: order.id }),
    successText: t("The order can be sent."),
  });

/** @param {Api.Order} order */
function recordPayment(order) {
  const request = idempotentPost("/orders/{id}/payments", { id: order.id });
  const amount = formatMoney(order.amount);
  openDialog({
    title: t("Record a payment of {amount}?", { amount }),
    text: t("For money that you have taken yourself. The order becomes paid."),
    fields: [{ name: "reference", label: t("Your reference for the payment"), type: text(), wide: true }],
    button: t("Record {amount}", { amount }),
    request,
    onConfirm: ({ reference }) => request.send({ reference, amount: order.amount }),
    successText: t("Payment recorded."),
  });
}

/** @param {Api.Order} order */
const cancel = (order) =>
  openDialog({
    title: t("Cancel this order?"),
    text: t("Its units go back on sale. No money has been taken."),
    button: t("Cancel the order"),
    danger: true,
    async onConfirm() {
      const { status } = await change("POST", "/orders/{id}/cancel", { id: order.id });
      toast(status === "cancelled" ? t("Order cancelled.") : t("The order is cancelled once Stripe confirms that it is unpaid."));
    },
  });

/** @param {Api.Order} order */
const extend = (order) =>
  openDialog({
    title: t("Give more time to pay"),
    fields: [{ name: "payBy", label: t("Pay by"), type: dateTime, wide: true, hint: t("Within 7 days") }],
    base: { payBy: new Date(Math.ceil((Math.max(now(), Date.parse(order.payBy ?? "")) + EXTENSION_MS) / 60_000) * 60_000).toISOString() },
    button: t("Extend"),
    onConfirm: (values) => change("POST", "/orders/{id}/extend", { id: order.id }, values),
    successText: t("Deadline extended."),
  });

/** @param {Api.Order} order */
const fulfil = (order) =>
  openDialog({
    title: order.fulfilment ? t("Correct the shipment") : t("Mark as sent"),
    fields: [
      { name: "carrier", label: t("Carrier"), type: text(), optional: !order.fulfilment?.carrier, wide: true },
      { name: "tracking", label: t("Tracking number"), type: text(), optional: !order.fulfilment?.tracking, wide: true },
    ],
    base: order.fulfilment,
    button: order.fulfilment ? t("Save") : t("Mark as sent"),
    onConfirm: (values) => change("POST", "/orders/{id}/fulfil", { id: order.id }, values),
    successText: t("Shipment saved."),
  });

/** @param {Api.Order} order */
const archive = (order) =>
  openDialog({
    title: t("Archive this order?"),
    text: t(
      "Your lists and exports then leave it out, unless you ask for archived orders. The buyer still sees it, and you can undo this.",
    ),
    button: t("Archive the order"),
    onConfirm: () => change("POST", "/orders/{id}/archive", { id: order.id }),
    successText: t("Order archived."),
  });

/** @param {Api.Order} order */
const unarchive = (order) =>
  openDialog({
    title: t("Put this order back in your lists?"),
    button: t("Unarchive the order"),
    onConfirm: () => change("POST", "/orders/{id}/unarchive", { id: order.id }),
    successText: t("Order unarchived."),
  });

/** The buttons that apply to an order in its present state. @param {Api.Order} order */
export function orderActions(order) {
  const unpaid = order.status === "pending_payment" && !order.cancelRequestedAt;
  const paid = order.status === "paid";
  const held = isOnHold(order);
  // A free order, or one whose money a dispute has taken, is closed by a refund with an amount of zero.
  const closable = paid && !order.refunds?.some(({ status }) => status === "pending");
  /** @type {[boolean, string, (order: Api.Order) => void, string?][]} */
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
  return actions.map(
    ([possible, name, act, look]) => possible && html`<${ChangeButton} look=${look} onClick=${() => act(order)}>${name}<//>`,
  );
}
