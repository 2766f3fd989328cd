import { useEffect, useRef, useState } from "preact/hooks";
import { call, get, retrying } from "../lib/api.js";
import { useNow } from "../lib/clock.js";
import { formatDuration, formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { advice } from "./advice.js";
import { useProduct } from "./catalog.js";
import { Icon, Loading, Picture, Refusal, Spinner, Stale, ToSales } from "./parts.js";
import { Payment } from "./payment.js";

/**
 * A queued order has only id, saleId and status.
 * @typedef {{
 *   id: string, saleId: string, status: string, sku: string, name: string, label?: string, quantity: number, amount: number,
 *   createdAt: string, payBy: string, reason?: string, cancelRequestedAt?: string, shipTo?: Record<string, string>,
 *   fulfilment?: {carrier?: string, tracking?: string}, payments?: {method: string, status: string, test?: boolean}[],
 *   refunds?: {amount: number, status: string, method: string}[], disputes?: {status: string, overridden?: boolean}[],
 * }} Order
 */

const FIRST_POLL_MS = 400;
const SLOWEST_POLL_MS = 5000;

/** @param {{id: string}} props */
export function OrderPage({ id }) {
  const polls = useRef(0);
  /** @type {(order: Order) => number} */
  const every = ({ status }) =>
    status === "queued"
      ? Math.min(SLOWEST_POLL_MS, FIRST_POLL_MS * 1.4 ** polls.current++)
      : status === "pending_payment"
        ? SLOWEST_POLL_MS
        : 0;
  const { data: order, error, refresh } = usePoll(() => get(url`/api/orders/${id}`), [id], every);
  const now = useNow();
  if (!order) return html`<${Loading} error=${error} />`;
  if (order.status === "queued") return html`<${Stale} error=${error} /><${Queued} />`;
  const msLeft = Date.parse(order.payBy) - now;
  const payable = order.status === "pending_payment" && msLeft > 0 && !order.cancelRequestedAt;
  return html`<${Stale} error=${error} />
    <div class="checkout">
      <div class="steps">
        ${payable ? html`<${Reserved} msLeft=${msLeft} />` : html`<${Outcome} order=${order} />`}
        ${payable && html`<${Payment} order=${order} refresh=${refresh} /><${Cancel} order=${order} refresh=${refresh} />`}
      </div>
      <${Summary} order=${order} />
    </div>`;
}

/** A heading that takes the focus when it appears or changes, since it replaces whatever had it. @param {{text: string}} props */
function Headline({ text }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useTitle(text);
  useEffect(() => heading.current?.focus(), [text]);
  return html`<h1 ref=${heading} tabindex="-1">${text}</h1>`;
}

const Queued = () => html`<div class="message">
  <span class="seal"><${Spinner} /></span>
  <${Headline} text=${t("Confirming your order", "正在确认订单")} />
  <p class="muted">${t("This usually takes a few seconds. It is safe to reload or come back later.", "通常只需几秒。刷新或稍后再来都不会丢失订单。")}</p>
</div>`;

/** @param {{msLeft: number}} props */
const Reserved = ({ msLeft }) => html`<${Headline} text=${t("It is reserved for you", "已为你保留")} />
  <p class="notice deadline ${msLeft < 60_000 ? "bad" : "warn"}" role="timer">
    <${Icon} name="clock" />
    <span>${t("Pay within ", "请在 ")}<strong>${formatDuration(msLeft)}</strong>${t(", or it goes back on sale.", " 内付款，超时将重新开售。")}</span>
  </p>`;

/** @type {(order: Order) => [title: string, text: string]} */
function outcomeOf({ status, fulfilment, reason = "", cancelRequestedAt, disputes = [] }) {
  const again = t("If any are left, you can order again.", "如仍有库存，可以重新下单。");
  switch (status) {
    case "paid":
      if (!fulfilment && disputes.some(({ status, overridden }) => (status === "open" || status === "lost") && !overridden)) {
        return [
          t("This order is on hold", "订单已暂停发货"),
          t(
            "A payment was disputed with the bank. Contact the shop to have it sent.",
            "有一笔付款已向银行提出争议。如需发货，请联系商家。",
          ),
        ];
      }
      return fulfilment
        ? [t("It is on its way", "商品已发出"), t("The shop has sent your order.", "商家已发货。")]
        : [
            t("It is yours. Thank you!", "购买成功，感谢惠顾！"),
            t("Your payment is in. This page will show when the order is sent.", "已收到你的付款。发货后可在本页查看。"),
          ];
    case "cancelled":
      return [t("This order is cancelled", "订单已取消"), again];
    case "expired":
      return [t("The time to pay ran out", "付款已超时"), again];
    case "refunded":
      return [t("This order is refunded", "订单已退款"), t("The summary shows where the money has gone.", "退款去向请见订单摘要。")];
    case "rejected":
      return [t("We could not confirm this order", "订单未能确认"), reason === "sold_out" ? again : advice({ code: reason })];
    default:
      return [
        cancelRequestedAt ? t("Cancelling your order", "正在取消订单") : t("The time to pay is up", "付款时间已到"),
        t("We are checking for a last-moment payment. This page updates by itself.", "正在核对是否有最后一刻的付款，本页会自动更新。"),
      ];
  }
}

/** @param {{order: Order}} props */
function Outcome({ order }) {
  const [title, text] = outcomeOf(order);
  const paid = order.status === "paid";
  const { name, line1, line2, city, state, postalCode, country } = order.shipTo ?? {};
  const facts = [
    [t("Ship to", "收货信息"), [name, line1, line2, city, state, postalCode, country].filter(Boolean).join(", ")],
    [t("Carrier", "承运方"), order.fulfilment?.carrier],
    [t("Tracking number", "运单号"), order.fulfilment?.tracking],
  ].filter(([, value]) => value);
  return html`<span class="seal ${paid ? "good" : ""}"><${Icon} name=${paid ? "check" : order.status === "pending_payment" ? "clock" : "cross"} /></span>
    <${Headline} text=${title} />
    <p class="muted">${text}</p>
    ${facts.length > 0 && html`<dl class="facts">${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`}
    <p class="actions">
      ${!paid && html`<a class="button primary" href=${url`#/sales/${order.saleId}`}>${t("Back to the sale", "返回活动")}</a>`}
      <${ToSales} />
    </p>`;
}

/** @param {{status: string, method: string}} refund */
function refundName({ status, method }) {
  if (status === "pending") return t("Refund under way", "退款处理中");
  if (status === "failed") return t("Refund that failed", "退款失败");
  if (method === "balance") return t("Refunded to your balance", "已退至余额");
  return method === "stripe" ? t("Refunded the way you paid", "已原路退回") : t("Refunded by the shop", "商家已退款");
}

/** @param {{order: Order}} props */
function Summary({ order }) {
  const refunds = (order.refunds ?? [])
    .filter(({ amount }) => amount > 0)
    .map((refund) => [refundName(refund), formatMoney(refund.amount)]);
  const facts = [[t("Order", "订单号"), order.id], [t("Placed", "下单时间"), formatTime(order.createdAt)], ...refunds];
  if (order.payments?.some(({ status, test }) => status === "succeeded" && test)) {
    facts.push([t("Payment", "付款"), t("A test, with no real money", "测试付款，未真实扣款")]);
  }
  return html`<section class="summary" aria-label=${t("Summary", "订单摘要")}>
    <div class="item">
      <${Picture} src=${useProduct(order.sku)?.imageUrl} />
      <p><strong>${order.name}</strong><span class="muted">${describeUnits(order)}</span></p>
    </div>
    <dl class="facts">
      ${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
      <div class="total"><dt>${t("Total with shipping", "合计（含运费）")}</dt><dd>${formatMoney(order.amount)}</dd></div>
    </dl>
  </section>`;
}

/** @param {Order} order */
export const describeUnits = ({ label, quantity }) => [label, t(`Quantity ${quantity}`, `${quantity} 件`)].filter(Boolean).join(" · ");

/** @param {{order: Order, refresh: () => void}} props */
function Cancel({ order, refresh }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [problem, setProblem] = useState();
  async function cancel() {
    dialog.current?.close();
    await retrying(() => call("POST", url`/api/orders/${order.id}/cancel`)).catch(setProblem);
    refresh();
  }
  return html`<${Refusal} problem=${problem} />
    <button type="button" class="plain link" onClick=${() => dialog.current?.showModal()}>${t("Cancel this order", "取消订单")}</button>
    <dialog ref=${dialog} aria-labelledby="cancel-title">
      <h2 id="cancel-title">${t("Cancel this order?", "确定取消订单？")}</h2>
      <p class="muted">${t("It goes back on sale at once, and someone else may take it.", "商品将立即重新开售，可能被其他人买走。")}</p>
      <p class="actions">
        <button type="button" class="button" onClick=${() => dialog.current?.close()}>${t("Keep it", "保留订单")}</button>
        <button type="button" class="button danger" onClick=${cancel}>${t("Yes, cancel", "确定取消")}</button>
      </p>
    </dialog>`;
}
