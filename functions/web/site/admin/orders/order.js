import { formatCount, formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { read, useLive } from "../api.js";
import { saleName } from "../sales/standing.js";
import { Change, Copyable } from "../ui/buttons.js";
import { loaded } from "../ui/failure.js";
import { Card, facts, link, Page } from "../ui/page.js";
import { inZone } from "../zone.js";
import { orderActions } from "./actions.js";
import { moneyTable } from "./money.js";
import { buyerLink, hasFailedRefund, holdingDisputes, shortId, statusBadges } from "./standing.js";

const REFRESH_MS = 4000;

/** @type {Record<string, string>} */
const reasons = {
  sold_out: t("The sale had sold out.", "活动已售罄。"),
  insufficient_stock: t("Too few units were left.", "剩余库存不足。"),
  limit_reached: t("The buyer had reached the limit.", "买家已达到限购数量。"),
  ended: t("The sale had ended.", "活动已结束。"),
};

/** @param {(string | undefined)[]} parts */
const lines = (parts) => parts.some(Boolean) && parts.filter(Boolean).map((part) => html`<p>${part}</p>`);

/** @param {Admin.Order} order */
function buyer({ buyer, contact = {}, shipTo = {}, hasDetails, fulfilment }) {
  const town = [shipTo.city, shipTo.state, shipTo.postalCode].filter(Boolean).join(" ");
  const reach = lines([contact.name, contact.email, contact.phone]);
  const address = lines([shipTo.name, shipTo.line1, shipTo.line2, town, shipTo.country]);
  const absent = hasDetails && !reach && !address ? t("Erased", "已清除") : t("Not given", "未提供");
  return facts([
    [t("Account", "账户"), buyerLink(buyer)],
    [t("Contact", "联系方式"), reach || absent],
    [t("Ship to", "收货地址"), address || absent],
    [t("Sent", "发货"), fulfilment && lines([inZone(fulfilment.fulfilledAt), fulfilment.carrier, fulfilment.tracking])],
  ]);
}

/** What the merchant must see to. @param {Admin.Order} order */
function warnings(order) {
  const held = order.status === "paid" && !order.fulfilment && holdingDisputes(order).length > 0;
  return [
    held &&
      t(
        "The money for this order is disputed, so it cannot be sent until the dispute is won or the owner overrides it. Answer disputes in Stripe's dashboard.",
        "此订单的款项存在争议，胜诉或店主允许发货后才能发货。请在 Stripe 后台回应争议。",
      ),
    hasFailedRefund(order) &&
      t(
        "A refund has failed, and is not sent again. Press Refund to repay it another way.",
        "有一笔退款失败，且不会自动重试。请点击“退款”改用其他方式。",
      ),
  ].map((text) => text && html`<p class="notice bad">${text}</p>`);
}

/** @param {Admin.Order} order */
const view = (order) => html`${warnings(order)}
  <div class="columns">
    <${Card} title=${t("Summary", "概要")}>
      ${facts([
        [t("Amount", "金额"), html`<strong>${formatMoney(order.amount)}</strong>`],
        [t("Sale", "活动"), link(url`#/sales/${order.saleId}`, saleName(order))],
        [t("Quantity", "数量"), formatCount(order.quantity)],
        ["SKU", html`<code>${order.sku}</code>`],
        [t("Placed", "下单时间"), inZone(order.createdAt, { second: "2-digit" })],
        [t("Pay by", "付款截止"), order.status === "pending_payment" && order.payBy && inZone(order.payBy)],
        [t("Rejected because", "拒绝原因"), order.reason && (reasons[order.reason] ?? order.reason)],
        [t("Id", "订单号"), html`<${Copyable} text=${order.id} />`],
      ])}
    <//>
    <${Card} title=${t("Buyer", "买家")}
      actions=${html`<${Change} look="small" href=${url`#/orders/${order.id}/edit`}>${t("Edit details", "修改信息")}<//>`}>
      ${buyer(order)}
    <//>
  </div>
  <${Card} title=${t("Payments and refunds", "付款与退款")}>${moneyTable(order)}<//>
  ${Object.keys(order.metadata).length > 0 && html`<${Card} title=${t("Metadata", "附加数据")}>${facts(Object.entries(order.metadata))}<//>`}`;

/** @param {{id: string}} props */
export function OrderPage({ id }) {
  const poll = useLive(() => read(url`/orders/${id}`), [id], REFRESH_MS);
  return html`<${Page} title=${`${t("Order", "订单")} ${shortId(id)}`} back=${["#/orders", t("Orders", "订单")]}
    badges=${poll.data && statusBadges(poll.data)} actions=${poll.data && orderActions(poll.data)}>
    ${loaded(poll, view)}
  <//>`;
}
