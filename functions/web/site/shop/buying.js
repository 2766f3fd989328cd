import { useEffect } from "preact/hooks";
import { withFormValues } from "../lib/events.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { url } from "../lib/router.js";
import { needsPass } from "../lib/sales.js";
import { Admission } from "./admission/admission.js";
import { useAttempt } from "./attempt.js";
import { ProblemNotice, Spinner } from "./components.js";
import { usePass } from "./pass.js";

/** @param {{buyer: string, sale: Api.Sale, phase: Api.Phase, now: number, refresh: () => void}} props */
export function Buying({ buyer, sale, phase, now, refresh }) {
  const [pass, setPass] = usePass(buyer, sale, now);
  const { attempt, order, busy, problem, buy, forget, dismiss } = useAttempt(buyer, sale, {
    pass: pass?.pass,
    onProblem({ code }) {
      if (code === "pass_required") setPass(null);
      refresh();
    },
  });
  // An error is out of date once the size or the phase changes.
  useEffect(dismiss, [sale.id, phase]);

  /** @type {typeof setPass} */
  function admit(next) {
    setPass(next);
    dismiss();
  }

  if (attempt?.orderId) {
    const more = phase === "open" && order && order.status !== "queued" && order.quantity < sale.limitPerBuyer;
    return html`<${Ordered} id=${attempt.orderId} status=${order?.status} onMore=${more && forget} />`;
  }
  if (attempt?.unanswered && (!busy || problem)) return html`<${Unanswered} busy=${busy} onRetry=${() => buy(attempt.quantity)} />`;
  if (!busy && (phase === "sold_out" || phase === "ended")) return null;
  const form = html`<${BuyForm} sale=${sale} phase=${phase} busy=${busy} onBuy=${buy} />`;
  return html`<${ProblemNotice} problem=${problem} />
    ${needsPass(sale) ? html`<${Admission} sale=${sale} now=${now} pass=${pass} setPass=${admit}>${form}<//>` : form}`;
}

/** @param {{sale: Api.Sale, phase: Api.Phase, busy?: boolean, onBuy: (quantity: number) => void}} props */
function BuyForm({ sale, phase, busy, onBuy }) {
  const ready = phase === "open" && !busy;
  const submit = withFormValues(({ quantity = "1" }) => ready && onBuy(Number(quantity)));
  const label = `${t("Buy now")}${sale.label && ` · ${sale.label}`}`;
  // The button is never `disabled`, so that it can have the focus before the sale opens.
  return html`<form class="buy" onSubmit=${submit}>
    ${
      sale.limitPerBuyer > 1 &&
      html`<label>
        <span>${t("Quantity")}</span>
        <input type="number" name="quantity" defaultValue="1" min="1" max=${sale.limitPerBuyer} required />
      </label>`
    }
    <button class="button primary large" aria-disabled=${!ready}>${busy ? html`<${Spinner} />${t("Reserving yours…")}` : label}</button>
  </form>`;
}

/** @param {{busy?: boolean, onRetry: () => void}} props */
const Unanswered = ({ busy, onRetry }) => html`<div class="panel">
  <p role="status">
    ${
      busy
        ? t("No answer yet. We are trying again, and you will not get two orders.")
        : t("We have had no answer to your order. Try again: if it went through, you get that same order.")
    }
  </p>
  <button type="button" class="button primary large" aria-disabled=${Boolean(busy)} onClick=${onRetry}>
    ${busy ? html`<${Spinner} />${t("Trying again…")}` : t("Try again")}
  </button>
</div>`;

/** @param {{id: string, status?: string, onMore?: () => void}} props */
const Ordered = ({ id, status, onMore }) => html`<div class="panel">
  <p role="status">
    ${status === "pending_payment" ? t("Yours is reserved, and waits for your payment.") : t("You have an order in this sale.")}
  </p>
  <a class="button primary large" href=${url`#/orders/${id}`}>${t("Go to your order")}</a>
  ${onMore && html`<button type="button" class="button" onClick=${onMore}>${t("Buy more")}</button>`}
</div>`;
