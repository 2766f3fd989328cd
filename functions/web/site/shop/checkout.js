import { useEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Refusal } from "./parts.js";

/** @param {{settings: import("../lib/payment_settings.js").PaymentSettings}} props */
export const TestModeNotice = ({ settings }) =>
  settings.testMode &&
  html`<p class="notice warn">${t("Test mode: paying with Stripe here moves no real money.", "测试模式：在此通过 Stripe 付款不会产生真实扣款。")}</p>`;

/** The state of a form that sends the buyer to a checkout. */
export function useCheckoutProgress() {
  const [progress, setProgress] = useState(/** @type {{busy?: boolean, problem?: any}} */ ({}));
  useEffect(() => {
    // The back button may bring this page from a checkout just as it was left.
    const reset = () => setProgress({});
    addEventListener("pageshow", reset);
    return () => removeEventListener("pageshow", reset);
  }, []);
  return /** @type {const} */ ([progress, setProgress]);
}

/** Why a checkout did not open. @param {{problem?: import("../lib/api.js").Problem}} props */
export function CheckoutRefusal({ problem }) {
  if (problem?.code !== "internal") return html`<${Refusal} problem=${problem} />`;
  return html`<p class="notice bad" role="alert">
    ${t(
      "A fault at the shop kept the checkout from opening, and nothing was charged. Pay another way if there is one, or try again later.",
      "商家一侧出现故障，未能打开收银台，本次未扣款。如有其他支付方式请更换，或稍后再试。",
    )}
  </p>`;
}
