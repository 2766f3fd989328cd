import { facts, link } from "../../lib/elements.js";
import { formatCount, formatMoney } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { read, useLive } from "../api.js";
import { saleName } from "../sales/status.js";
import { formatInZone } from "../time_zone.js";
import { ChangeButton, Copyable } from "../ui/buttons.js";
import { loaded } from "../ui/failure.js";
import { Card, Page } from "../ui/page.js";
import { orderActions } from "./actions.js";
import { paymentsTable } from "./payments.js";
import { buyerLink, hasFailedRefund, isOnHold, shortId, statusBadges } from "./status.js";

const REFRESH_MS = 4000;

/** @type {Record<string, string>} */
const reasons = {
  sold_out: t("The sale had sold out."),
  insufficient_stock: t("Too few units were left."),
  limit_reached: t("The buyer had reached the limit."),
  ended: t("The sale had ended."),
};

/** @param {(string | undefined)[]} parts */
const lines = (parts) => parts.some(Boolean) && parts.filter(Boolean).map((part) => html`<p>${part}</p>`);

/** @param {Api.Order} order */
function buyer({ buyer, contact = {}, shipTo = {}, hasDetails, fulfilment }) {
  const town = [shipTo.city, shipTo.state, shipTo.postalCode].filter(Boolean).join(" ");
  const contactLines = lines([contact.name, contact.email, contact.phone]);
  const address = lines([shipTo.name, shipTo.line1, shipTo.line2, town, shipTo.country]);
  const absent = hasDetails && !contactLines && !address ? t("Erased") : t("Not given");
  return facts([
    [t("Account"), buyerLink(buyer)],
    [t("Contact"), contactLines || absent],
    [t("Ship to"), address || absent],
    [t("Sent|when"), fulfilment && lines([formatInZone(fulfilment.fulfilledAt), fulfilment.carrier, fulfilment.tracking])],
  ]);
}

/** Problems that the merchant has to act on. @param {Api.Order} order */
function warnings(order) {
  return [
    isOnHold(order) &&
      t(
        "The money for this order is disputed, so it cannot be sent until the dispute is won or the owner overrides it. Answer disputes in Stripe's dashboard.",
      ),
    hasFailedRefund(order) && t("A refund has failed, and is not sent again. Press Refund to repay it another way."),
  ].map((text) => text && html`<p class="notice bad">${text}</p>`);
}

/** @param {Api.Order} order */
const view = (order) => html`${warnings(order)}
  <div class="columns">
    <${Card} title=${t("Summary")}>
      ${facts([
        [t("Amount"), html`<strong>${formatMoney(order.amount)}</strong>`],
        [t("Sale"), link(url`#/sales/${order.saleId}`, saleName(order))],
        [t("Quantity"), formatCount(order.quantity)],
        [t("SKU"), html`<code>${order.sku}</code>`],
        [t("Placed"), formatInZone(order.createdAt, { second: "2-digit" })],
        [t("Pay by"), order.status === "pending_payment" && order.payBy && formatInZone(order.payBy)],
        [t("Rejected because"), order.reason && (reasons[order.reason] ?? order.reason)],
        [t("Id|order"), html`<${Copyable} text=${order.id} />`],
      ])}
    <//>
    <${Card} title=${t("Buyer")}
      actions=${html`<${ChangeButton} look="small" href=${url`#/orders/${order.id}/edit`}>${t("Edit details")}<//>`}>
      ${buyer(order)}
    <//>
  </div>
  <${Card} title=${t("Payments and refunds")}>${paymentsTable(order)}<//>
  ${Object.keys(order.metadata).length > 0 && html`<${Card} title=${t("Metadata")}>${facts(Object.entries(order.metadata))}<//>`}`;

/** @param {{id: string}} props */
export function OrderPage({ id }) {
  const poll = useLive(() => read("/orders/{id}", { id }), [id], REFRESH_MS);
  return html`<${Page} title=${t("Order {id}", { id: shortId(id) })} back=${["#/orders", t("Orders")]}
    badges=${poll.data && statusBadges(poll.data)} actions=${poll.data && orderActions(poll.data)}>
    ${loaded(poll, view)}
  <//>`;
}
