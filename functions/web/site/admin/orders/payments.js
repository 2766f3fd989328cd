import { badge } from "../../lib/elements.js";
import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { shortTime } from "../time_zone.js";
import { empty } from "../ui/page.js";
import { table } from "../ui/table.js";
import { methods } from "./status.js";

/** @type {Record<string, [string, string]>} */
const outcomes = {
  pending: [t("Pending"), "warn"],
  succeeded: [t("Succeeded"), "good"],
  failed: [t("Failed"), "bad"],
  expired: [t("Expired"), ""],
  open: [t("Open|dispute"), "warn"],
  dismissed: [t("Dismissed"), "good"],
  lost: [t("Lost"), "bad"],
  won: [t("Won"), "good"],
};

/** Stripe's most common codes for a failed refund or a dispute. Any other is shown as it is. @type {Record<string, string>} */
const reasons = {
  expired_or_canceled_card: t("The card has expired or was cancelled."),
  lost_or_stolen_card: t("The card was lost or stolen."),
  charge_disputed: t("The payment is disputed."),
  charge_already_refunded: t("It had been refunded already."),
  resource_missing: t("It was paid under another Stripe key."),
  fraudulent: t("The cardholder says it was not them."),
  product_not_received: t("The cardholder says that nothing came."),
};

/** @param {string} [code] */
const explain = (code) => code && (reasons[code] ?? code);

/** @param {string} status */
export const outcomeBadge = (status) => badge(...(outcomes[status] ?? [status]));

/** @typedef {{name: string, notes: unknown[], status: string, amount: number, createdAt: string}} Row */

/** @type {import("../ui/table.js").Column<Row>[]} */
const columns = [
  [t("What"), ({ name, notes }) => html`${name}<p class="note">${notes.filter(Boolean).join(" · ")}</p>`],
  [t("Status"), ({ status }) => outcomeBadge(status)],
  [t("When"), ({ createdAt }) => shortTime(createdAt)],
  [t("Amount"), ({ amount }) => formatMoney(amount), "number"],
];

/** An order's payments, refunds and disputes, oldest first. @param {Api.Order} order */
export function paymentsTable({ payments = [], refunds = [], disputes = [] }) {
  /** @type {Row[]} */
  const rows = [
    ...payments.map((payment) => ({
      ...payment,
      name: payment.surplus ? t("Surplus payment") : t("Payment"),
      notes: [methods[payment.method], payment.reference, payment.test && t("Test: no real money")],
    })),
    ...refunds.map((refund) => ({
      ...refund,
      name: t("Refund"),
      amount: -refund.amount || 0,
      notes: [refund.external ? t("Made in Stripe's dashboard") : methods[refund.method], explain(refund.failureReason)],
    })),
    ...disputes.map((dispute) => ({
      ...dispute,
      name: dispute.topUpId ? t("Dispute of a top-up") : t("Dispute"),
      amount: -dispute.amount,
      notes: [explain(dispute.reason), dispute.overridden && t("Overridden")],
    })),
  ];
  rows.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  return rows.length ? table(columns, rows) : empty(t("No money has moved."));
}
