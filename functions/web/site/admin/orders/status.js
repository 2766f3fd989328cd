import { badge, link } from "../../lib/elements.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";

export const statuses = {
  pending_payment: t("Awaiting payment"),
  paid: t("Paid"),
  cancelled: t("Cancelled"),
  expired: t("Expired"),
  refunded: t("Refunded"),
  rejected: t("Rejected"),
};

const tones = { pending_payment: "warn", paid: "good", cancelled: "", expired: "", refunded: "info", rejected: "bad" };

/** @type {Record<string, string>} */
export const methods = { balance: t("Balance"), stripe: "Stripe", merchant: t("Your own checkout") };

/** @param {Api.Order} order */
export function statusBadges(order) {
  const refunds = order.status === "paid" ? (order.refunds ?? []) : [];
  const paymentId = ownPayment(order)?.id;
  return html`<span class="row tight">
    ${badge(statuses[order.status], tones[order.status])}
    ${order.status === "pending_payment" && order.cancelRequestedAt && badge(t("Cancelling"))}
    ${refunds.some(({ status }) => status === "pending") && badge(t("Refund pending"), "warn")}
    ${refunds.some((refund) => refund.status === "succeeded" && refund.paymentId === paymentId) && badge(t("Partly refunded"), "info")}
    ${hasFailedRefund(order) && badge(t("Refund failed"), "bad")}
    ${holdingDisputes(order).length > 0 && badge(t("Disputed"), "bad")}
    ${ownPayment(order)?.test && badge(t("Test payment"), "warn")}
    ${order.fulfilment && badge(t("Sent"), "info")}
    ${order.archived && badge(t("Archived"))}
    ${order.test && badge(t("Test"))}
  </span>`;
}

/** The payment that paid for the order. @param {Api.Order} order */
export const ownPayment = (order) => order.payments?.find((payment) => payment.status === "succeeded" && !payment.surplus);

/** The disputes that keep an order from being sent. @param {Api.Order} order */
const holdingDisputes = (order) =>
  (order.disputes ?? []).filter(
    ({ status, overridden, topUpId, paymentId }) =>
      (status === "open" || status === "lost") && !overridden && (topUpId || paymentId === ownPayment(order)?.id),
  );

/** @param {Api.Order} order */
export const isOnHold = (order) => order.status === "paid" && !order.fulfilment && holdingDisputes(order).length > 0;

/** Money that came in and has not gone back. A pending refund counts as gone. @param {Api.Order} order */
export function refundable({ payments = [], refunds = [], disputes = [] }) {
  const sum = (/** @type {{amount: number}[]} */ transfers) => transfers.reduce((all, { amount }) => all + amount, 0);
  const taken = sum(payments.filter(({ status }) => status === "succeeded"));
  const lost = sum(disputes.filter(({ status, paymentId }) => status === "lost" && paymentId));
  return Math.max(0, taken - lost - sum(refunds.filter(({ status }) => status !== "failed")));
}

/** Whether a refund has failed and no later one has made up for it. @param {Api.Order} order */
export const hasFailedRefund = (order) => order.refunds?.at(-1)?.status === "failed" && refundable(order) > 0;

/** The end of an id is the part that differs within a sale. @param {string} id */
export const shortId = (id) => `…${id.slice(-8)}`;

/** @param {string} id */
export const orderLink = (id) => link(url`#/orders/${id}`, html`<code>${shortId(id)}</code>`);

/** @param {string} buyer */
export const buyerLink = (buyer) => link(url`#/accounts/${buyer}`, buyer);
