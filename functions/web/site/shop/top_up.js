import { useEffect, useState } from "preact/hooks";
import { call, get, newKey, retrying } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { config } from "../lib/config.js";
import { withValue } from "../lib/events.js";
import { formatMoney } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { InputError, parseMoney } from "../lib/parse.js";
import { usePoll } from "../lib/poll.js";
import { CheckoutProblem, TestModeNotice, useCheckoutProgress } from "./checkout.js";
import { Spinner } from "./components.js";

const POLL_MS = 3000;
// A buyer who has not paid by then has most likely left the checkout.
const MAX_PENDING_MS = 30 * 60_000;

/** The buyer's latest top-up, if it may be about to be paid. */
async function pendingTopUp() {
  const [latest] = (await get("/api/account/top-ups", { limit: 1 })).items;
  return latest?.status === "pending" && now() - Date.parse(latest.createdAt) < MAX_PENDING_MS ? latest : null;
}

/** @type {(typed: string, settings: Api.PaymentSettings) => number} */
function readAmount(typed, { minTopUp, maxTopUp }) {
  const amount = parseMoney(typed);
  if (amount >= minTopUp && amount <= maxTopUp) return amount;
  const [least, most] = [formatMoney(minTopUp), formatMoney(maxTopUp)];
  throw new InputError(t("Enter an amount from {least} to {most}.", { least, most }));
}

/** @param {{settings: Api.PaymentSettings, onEnded: () => void}} props */
export function TopUp({ settings, onEnded }) {
  const [typed, setTyped] = useState("");
  const [{ busy, problem }, setProgress] = useCheckoutProgress();
  const pending = usePoll(pendingTopUp, [], (topUp) => (topUp ? POLL_MS : 0)).data;
  // Reload the balance whenever no top-up is pending, even on the first reply: one may have been paid just after the balance was read.
  useEffect(() => {
    if (pending === null) onEnded();
  }, [pending]);

  /** @param {SubmitEvent} event */
  async function start(event) {
    event.preventDefault();
    if (busy) return;
    try {
      const request = { key: newKey(), body: { amount: readAmount(typed, settings) } };
      setProgress({ busy: true });
      location.assign((await retrying(() => call("POST", "/api/account/top-ups", {}, request))).checkoutUrl ?? "");
    } catch (problem) {
      setProgress({ problem });
    }
  }

  const amountError =
    problem?.code === "limit_reached"
      ? t("You have started too many top-ups today. Try again tomorrow.")
      : problem instanceof InputError && problem.message;
  return html`<form class="panel" onSubmit=${start}>
    <h2>${t("Top up")}</h2>
    <p class="muted">${t("With money in your balance, you pay in one step when a sale opens.")}</p>
    <${TestModeNotice} settings=${settings} />
    ${
      pending &&
      html`<p class="notice info" role="status">
        ${t("A top-up of {amount} is not confirmed yet. If you have just paid, wait here: this page updates by itself.", { amount: formatMoney(pending.amount) })}
      </p>`
    }
    <label>
      <span>${t("Amount in {currency}", { currency: config.currency })}</span>
      <input name="amount" inputmode="decimal" autocomplete="off" required value=${typed}
        onInput=${withValue(setTyped)} />
    </label>
    ${amountError ? html`<p class="notice bad" role="alert">${amountError}</p>` : html`<${CheckoutProblem} problem=${problem} />`}
    <button class="button primary" aria-disabled=${busy}>${busy && html`<${Spinner} />`}${t("Continue to pay")}</button>
  </form>`;
}
