import { formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { badge, empty } from "../ui/page.js";
import { table } from "../ui/table.js";
import { briefly } from "../zone.js";
import { methods } from "./standing.js";

/** @type {Record<string, [string, string]>} */
const outcomes = {
  pending: [t("Pending", "处理中"), "warn"],
  succeeded: [t("Succeeded", "成功"), "good"],
  failed: [t("Failed", "失败"), "bad"],
  expired: [t("Expired", "已过期"), ""],
  open: [t("Open", "处理中"), "warn"],
  dismissed: [t("Dismissed", "已撤销"), "good"],
  lost: [t("Lost", "败诉"), "bad"],
  won: [t("Won", "胜诉"), "good"],
};

/** The usual ones of Stripe's codes for a failed refund or a dispute. Any other is shown as it is. @type {Record<string, string>} */
const reasons = {
  expired_or_canceled_card: t("The card has expired or was cancelled.", "银行卡已过期或已注销。"),
  lost_or_stolen_card: t("The card was lost or stolen.", "银行卡已挂失或被盗。"),
  charge_disputed: t("The payment is disputed.", "该付款存在争议。"),
  charge_already_refunded: t("It had been refunded already.", "该付款此前已退款。"),
  resource_missing: t("It was paid under another Stripe key.", "该付款使用的是另一个 Stripe 密钥。"),
  fraudulent: t("The cardholder says it was not them.", "持卡人称并非本人交易。"),
  product_not_received: t("The cardholder says that nothing came.", "持卡人称未收到商品。"),
};

/** @param {string} [code] */
const explain = (code) => code && (reasons[code] ?? code);

/** @param {string} status */
export const outcomeBadge = (status) => badge(...(outcomes[status] ?? [status]));

/** @typedef {{name: string, notes: unknown[], status: string, amount: number, createdAt: string}} Row */

/** @type {import("../ui/table.js").Column<Row>[]} */
const columns = [
  [t("What", "类型"), ({ name, notes }) => html`${name}<p class="note">${notes.filter(Boolean).join(" · ")}</p>`],
  [t("Status", "状态"), ({ status }) => outcomeBadge(status)],
  [t("When", "时间"), ({ createdAt }) => briefly(createdAt)],
  [t("Amount", "金额"), ({ amount }) => formatMoney(amount), "number"],
];

/** An order's payments, refunds and disputes, oldest first. @param {Admin.Order} order */
export function moneyTable({ payments = [], refunds = [], disputes = [] }) {
  /** @type {Row[]} */
  const rows = [
    ...payments.map((payment) => ({
      ...payment,
      name: payment.surplus ? t("Surplus payment", "多余的付款") : t("Payment", "付款"),
      notes: [methods[payment.method], payment.reference, payment.test && t("Test: no real money", "测试：非真实资金")],
    })),
    ...refunds.map((refund) => ({
      ...refund,
      name: t("Refund", "退款"),
      amount: -refund.amount || 0,
      notes: [
        refund.external ? t("Made in Stripe's dashboard", "在 Stripe 后台发起") : methods[refund.method],
        explain(refund.failureReason),
      ],
    })),
    ...disputes.map((dispute) => ({
      ...dispute,
      name: dispute.topUpId ? t("Dispute of a top-up", "充值争议") : t("Dispute", "争议"),
      amount: -dispute.amount,
      notes: [explain(dispute.reason), dispute.overridden && t("Overridden", "已允许发货")],
    })),
  ];
  rows.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  return rows.length ? table(columns, rows) : empty(t("No money has moved.", "没有资金往来。"));
}
