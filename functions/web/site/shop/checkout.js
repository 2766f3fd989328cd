import { useEffect, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { ProblemNotice } from "./components.js";

/** @param {{settings: Api.PaymentSettings}} props */
export const TestModeNotice = ({ settings }) =>
  settings.testMode && html`<p class="notice warn">${t("Test mode: paying with Stripe here moves no real money.")}</p>`;

/** The state of a form that sends the buyer to a checkout. */
export function useCheckoutProgress() {
  const [progress, setProgress] = useState(/** @type {{busy?: boolean, problem?: any}} */ ({}));
  useEffect(() => {
    // The back button may restore this page from the browser's cache, still busy.
    const reset = () => setProgress({});
    addEventListener("pageshow", reset);
    return () => removeEventListener("pageshow", reset);
  }, []);
  return /** @type {const} */ ([progress, setProgress]);
}

/** Why a checkout did not open. @param {{problem?: import("../lib/api.js").Problem}} props */
export function CheckoutProblem({ problem }) {
  if (problem?.code !== "internal") return html`<${ProblemNotice} problem=${problem} />`;
  return html`<p class="notice bad" role="alert">
    ${t("A fault at the shop kept the checkout from opening, and nothing was charged. Pay another way if there is one, or try again later.")}
  </p>`;
}
