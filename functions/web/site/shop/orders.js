import { get } from "../lib/api.js";
import { badge } from "../lib/elements.js";
import { formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { useProduct } from "./catalog.js";
import { AllSalesLink, Loading, Message, Picture, usePagedList } from "./components.js";
import { describeUnits } from "./order.js";

/** @type {Record<string, [tone: string, name: string]>} */
const statuses = {
  pending_payment: ["warn", t("To pay")],
  paid: ["good", t("Paid")],
  sent: ["good", t("Sent")],
  cancelled: ["", t("Cancelled")],
  expired: ["", t("Expired")],
  refunded: ["info", t("Refunded")],
  rejected: ["", t("Not confirmed")],
};

/** @param {{order: Api.Order}} props */
function Row({ order }) {
  const [tone, name] = statuses[order.status === "paid" && order.fulfilment ? "sent" : order.status];
  return html`<li class="item">
    <${Picture} src=${useProduct(order.sku)?.imageUrl} />
    <p>
      <a href=${url`#/orders/${order.id}`}>${order.name}</a>
      <span class="muted">${describeUnits(order)}</span>
      <span class="muted">${formatTime(order.createdAt, { timeZoneName: undefined })}</span>
    </p>
    <p class="end"><strong>${formatMoney(order.amount)}</strong>${badge(name, tone)}</p>
  </li>`;
}

export function OrdersPage() {
  const { data, error } = usePoll(() => get("/api/orders"), []);
  const { items, more } = usePagedList("/api/orders", data);
  const title = t("Your orders");
  useTitle(title);
  if (!data) return html`<${Loading} error=${error} />`;
  if (items.length === 0 && !data.nextCursor) return html`<${Message} icon="box" title=${t("No orders yet")}><${AllSalesLink} /><//>`;
  return html`<div class="narrow">
    <h1>${title}</h1>
    <ul class="rows">${items.map((order) => html`<${Row} key=${order.id} order=${order} />`)}</ul>
    ${more}
  </div>`;
}
