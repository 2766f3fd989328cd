import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Button } from "./buttons.js";

/** @typedef {import("../../lib/api.js").Problem} Problem */

// These are shown alone.
/** @type {Record<string, string>} */
const sentences = {
  offline: t("The server did not answer. Check your connection and try again."),
  unavailable: t("The system is busy or partly down. Try again in a moment."),
  not_in_force: t(
    "Saved, but not yet in force: buyers can still buy as before, because part of the system does not answer. Send it again until it is confirmed.",
  ),
  rate_limited: t("There have been too many requests. Try again in a moment."),
  forbidden: t("Your token does not allow this."),
  not_found: t("This does not exist, or it has been deleted."),
  idempotency_mismatch: t(
    "An earlier try went through, with other values, so this one was not made. Check what it did before you try again.",
  ),
};

// These are followed by the server's own detail, which is in English.
/** @type {Record<string, string>} */
const prefixes = {
  already_exists: t("This exists already:"),
  insufficient_stock: t("Orders hold those units:"),
  internal: t("This failed. If it was a change, check whether it was made. The cause:"),
  limit_reached: t("The limit is reached:"),
  wrong_state: t("This cannot be done now:"),
};

/** @param {{problem?: Problem, retry?: () => void}} props */
export function Failure({ problem, retry }) {
  if (!problem) return null;
  const text =
    sentences[problem.reason ?? ""] ??
    sentences[problem.code] ??
    html`${prefixes[problem.code] ?? t("This was refused:")} <span lang="en">${problem.detail}.</span>`;
  return html`<div class="notice bad row between" role="alert">
    <span>${text}</span>
    ${retry && problem.retryable && html`<${Button} look="small" onClick=${retry}>${t("Try again")}<//>`}
  </div>`;
}

/**
 * Shows a poll's error, if any, above its last value. With neither, it shows that it is loading.
 * @template T
 * @param {{data: T | undefined, error: Problem | undefined, refresh: () => void}} poll
 * @param {(data: T) => import("../../lib/html.js").Children} view
 */
export const loaded = ({ data, error, refresh }, view) => [
  html`<${Failure} problem=${error} retry=${refresh} />`,
  data !== undefined ? view(data) : !error && html`<div class="loading"><span class="visually-hidden">${t("Loading")}</span></div>`,
];
