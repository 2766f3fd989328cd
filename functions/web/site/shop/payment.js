import { useState } from "preact/hooks";
import { call, get, newKey, retrying } from "../lib/api.js";
import { withFormValues } from "../lib/events.js";
import { formatMoney } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePaymentSettings } from "../lib/payment_settings.js";
import { usePoll } from "../lib/poll.js";
import { CheckoutProblem, TestModeNotice, useCheckoutProgress } from "./checkout.js";
import { Loading, ProblemNotice, Spinner } from "./components.js";
import { DetailsFields, readDetails } from "./shipping_details.js";

const BALANCE_POLL_MS = 15_000;

/** @type {Record<string, string>} */
const methodNames = {
  balance: t("Your balance"),
  merchant: t("The shop’s own checkout"),
};

/** @type {Record<string, string>} */
const stripeMethodNames = {
  card: t("Card or wallet"),
  alipay: t("Alipay"),
  wechat_pay: t("WeChat Pay"),
};

/** @param {string[]} methods */
function nameOfStripe(methods) {
  const names = methods.map((method) => stripeMethodNames[method]).join(t(", |between items"));
  return t("{methods}, with Stripe", { methods: names });
}

/** @param {{order: Api.Order, refresh: () => void}} props */
export function Payment({ order, refresh }) {
  const sale = usePoll(() => get("/api/sales/{id}", { id: order.saleId }), []);
  const account = usePoll(
    () => get("/api/account"),
    [],
    ({ balance }) => (balance < order.amount ? BALANCE_POLL_MS : 0),
  );
  const [chosen, setChosen] = useState("");
  const [{ busy, problem }, setProgress] = useCheckoutProgress();
  const { data: settings, error: settingsError } = usePaymentSettings();
  if (!sale.data || !account.data || !settings) return html`<${Loading} error=${sale.error ?? account.error ?? settingsError} />`;

  const methods = sale.data.paymentMethods ?? [];
  const { balance } = account.data;
  const short = balance < order.amount;
  const started = order.payments?.find(({ status }) => status === "pending")?.method;
  const method = chosen || started || methods.find((name) => name !== "balance" || !short) || methods[0];
  const blocked = busy || (method === "balance" && short);

  /** @param {Record<string, string>} values */
  async function pay(values) {
    if (blocked) return;
    // A new key for each click is safe: the server refuses to pay an order twice.
    const request = { key: newKey(), body: { method, ...(method === "balance" && readDetails(values)) } };
    setProgress({ busy: true });
    try {
      const { checkoutUrl } = await retrying(() => call("POST", "/api/orders/{id}/payments", { id: order.id }, request));
      if (checkoutUrl) return location.assign(checkoutUrl);
    } catch (problem) {
      setProgress({ problem });
      account.refresh();
    }
    refresh();
  }

  const amount = formatMoney(order.amount);
  const label = method === "balance" ? t("Pay {amount}", { amount }) : t("Continue to pay {amount}", { amount });
  /** @param {string} name */
  const option = (name) => html`<label>
    <input type="radio" name="method" checked=${name === method} onChange=${() => setChosen(name)} />
    <span>${name === "stripe" ? nameOfStripe(settings.stripeMethods ?? []) : methodNames[name]}</span>
    ${name === "balance" && html`<span class="muted">${formatMoney(balance)}</span>`}
  </label>`;
  return html`<form class="payment" onSubmit=${withFormValues(pay)}>
    ${started && html`<p class="notice info">${t("If you have just paid, wait here: this page updates by itself.")}</p>`}
    <${TestModeNotice} settings=${settings} />
    <fieldset class="methods"><legend>${t("Pay with")}</legend>${methods.map(option)}</fieldset>
    ${method === "balance" && (short ? html`<${ProblemNotice} problem=${{ code: "insufficient_funds" }} />` : html`<${DetailsFields} />`)}
    ${method === "balance" && short && settings.topUps && html`<a class="button" href="#/account">${t("Top up your balance")}</a>`}
    ${method === "balance" ? !short && html`<${ProblemNotice} problem=${problem} />` : html`<${CheckoutProblem} problem=${problem} />`}
    <button class="button primary large" aria-disabled=${blocked}>${busy && html`<${Spinner} />`}${label}</button>
  </form>`;
}
