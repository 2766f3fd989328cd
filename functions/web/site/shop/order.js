import { useEffect, useRef, useState } from "preact/hooks";
import { call, get, retrying } from "../lib/api.js";
import { useNow } from "../lib/clock.js";
import { facts } from "../lib/elements.js";
import { formatDuration, formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t, tMarkup } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { useProduct } from "./catalog.js";
import { AllSalesLink, Icon, Loading, Picture, ProblemNotice, Spinner, StaleNotice } from "./components.js";
import { Payment } from "./payment.js";
import { explainProblem } from "./problem_text.js";

const FIRST_POLL_MS = 400;
const SLOWEST_POLL_MS = 5000;

/** @param {{id: string}} props */
export function OrderPage({ id }) {
  const polls = useRef(0);
  /** @type {(order: Api.Get<"/api/orders/{id}">) => number} */
  function every({ status }) {
    if (status === "queued") return Math.min(SLOWEST_POLL_MS, FIRST_POLL_MS * 1.4 ** polls.current++);
    return status === "pending_payment" ? SLOWEST_POLL_MS : 0;
  }
  const { data: order, error, refresh } = usePoll(() => get("/api/orders/{id}", { id }), [id], every);
  const now = useNow();
  if (!order) return html`<${Loading} error=${error} />`;
  if (order.status === "queued") return html`<${StaleNotice} error=${error} /><${Queued} />`;
  const msLeft = Date.parse(order.payBy ?? "") - now;
  const payable = order.status === "pending_payment" && msLeft > 0 && !order.cancelRequestedAt;
  return html`<${StaleNotice} error=${error} />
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
  <${Headline} text=${t("Confirming your order")} />
  <p class="muted">${t("This usually takes a few seconds. It is safe to reload or come back later.")}</p>
</div>`;

/** @param {{msLeft: number}} props */
const Reserved = ({ msLeft }) => html`<${Headline} text=${t("It is reserved for you")} />
  <p class="notice deadline ${msLeft < 60_000 ? "bad" : "warn"}" role="timer">
    <${Icon} name="clock" />
    <span>${tMarkup("Pay within {time}, or it goes back on sale.", { time: html`<strong>${formatDuration(msLeft)}</strong>` })}</span>
  </p>`;

/** @type {(order: Api.Order) => [title: string, text: string]} */
function outcomeOf({ status, fulfilment, reason = "", cancelRequestedAt, disputes = [] }) {
  const again = t("If any are left, you can order again.");
  switch (status) {
    case "paid":
      if (!fulfilment && disputes.some(({ status, overridden }) => (status === "open" || status === "lost") && !overridden)) {
        return [t("This order is on hold"), t("A payment was disputed with the bank. Contact the shop to have it sent.")];
      }
      return fulfilment
        ? [t("It is on its way"), t("The shop has sent your order.")]
        : [t("It is yours. Thank you!"), t("Your payment is in. This page will show when the order is sent.")];
    case "cancelled":
      return [t("This order is cancelled"), again];
    case "expired":
      return [t("The time to pay ran out"), again];
    case "refunded":
      return [t("This order is refunded"), t("The summary shows where the money has gone.")];
    case "rejected":
      return [t("We could not confirm this order"), reason === "sold_out" ? again : explainProblem({ code: reason })];
    default:
      return [
        cancelRequestedAt ? t("Cancelling your order") : t("The time to pay is up"),
        t("We are checking for a last-moment payment. This page updates by itself."),
      ];
  }
}

/** @param {{order: Api.Order}} props */
function Outcome({ order }) {
  const [title, text] = outcomeOf(order);
  const paid = order.status === "paid";
  const { name, line1, line2, city, state, postalCode, country } = order.shipTo ?? {};
  /** @type {[string, string | undefined][]} */
  const shipment = [
    [t("Ship to"), [name, line1, line2, city, state, postalCode, country].filter(Boolean).join(", ")],
    [t("Carrier"), order.fulfilment?.carrier],
    [t("Tracking number"), order.fulfilment?.tracking],
  ];
  return html`<span class="seal ${paid ? "good" : ""}"><${Icon} name=${paid ? "check" : order.status === "pending_payment" ? "clock" : "cross"} /></span>
    <${Headline} text=${title} />
    <p class="muted">${text}</p>
    ${shipment.some(([, value]) => value) && facts(shipment)}
    <p class="actions">
      ${!paid && html`<a class="button primary" href=${url`#/sales/${order.saleId}`}>${t("Back to the sale")}</a>`}
      <${AllSalesLink} />
    </p>`;
}

/** @param {Api.Refund} refund */
function refundName({ status, method }) {
  if (status === "pending") return t("Refund under way");
  if (status === "failed") return t("Refund that failed");
  if (method === "balance") return t("Refunded to your balance");
  return method === "stripe" ? t("Refunded the way you paid") : t("Refunded by the shop");
}

/** @param {{order: Api.Order}} props */
function Summary({ order }) {
  const refunds = (order.refunds ?? [])
    .filter(({ amount }) => amount > 0)
    .map((refund) => [refundName(refund), formatMoney(refund.amount)]);
  const rows = [[t("Order"), order.id], [t("Placed"), formatTime(order.createdAt)], ...refunds];
  if (order.payments?.some(({ status, test }) => status === "succeeded" && test)) {
    rows.push([t("Payment"), t("A test, with no real money")]);
  }
  return html`<section class="summary" aria-label=${t("Summary")}>
    <div class="item">
      <${Picture} src=${useProduct(order.sku)?.imageUrl} />
      <p><strong>${order.name}</strong><span class="muted">${describeUnits(order)}</span></p>
    </div>
    <dl class="facts">
      ${rows.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
      <div class="total"><dt>${t("Total with shipping")}</dt><dd>${formatMoney(order.amount)}</dd></div>
    </dl>
  </section>`;
}

/** @param {Api.Order} order */
export const describeUnits = ({ label, quantity }) => [label, t("Quantity {count}", { count: quantity })].filter(Boolean).join(" · ");

/** @param {{order: Api.Order, refresh: () => void}} props */
function Cancel({ order, refresh }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [problem, setProblem] = useState();
  async function cancel() {
    dialog.current?.close();
    await retrying(() => call("POST", "/api/orders/{id}/cancel", { id: order.id })).catch(setProblem);
    refresh();
  }
  return html`<${ProblemNotice} problem=${problem} />
    <button type="button" class="plain link" onClick=${() => dialog.current?.showModal()}>${t("Cancel this order")}</button>
    <dialog ref=${dialog} aria-labelledby="cancel-title">
      <h2 id="cancel-title">${t("Cancel this order?")}</h2>
      <p class="muted">${t("It goes back on sale at once, and someone else may take it.")}</p>
      <p class="actions">
        <button type="button" class="button" onClick=${() => dialog.current?.close()}>${t("Keep it")}</button>
        <button type="button" class="button danger" onClick=${cancel}>${t("Yes, cancel")}</button>
      </p>
    </dialog>`;
}
