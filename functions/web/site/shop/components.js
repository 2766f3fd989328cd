import { useState } from "preact/hooks";
import { get, retrying } from "../lib/api.js";
import { config } from "../lib/config.js";
import { formatMoney, splitDuration } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useTitle } from "../lib/router.js";
import { signIn } from "../lib/session.js";
import { explainProblem } from "./problem_text.js";

/** @typedef {import("../lib/api.js").Problem} Problem */

const icons = {
  bolt: "M13 3 5 14h6l-1 7 9-11h-6z",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 4 4",
  check: "m5 13 4 4L19 7",
  cross: "m7 7 10 10M17 7 7 17",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v5l3 2",
  box: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 20a7 5 0 0 1 14 0",
};

/** @param {{name: keyof typeof icons}} props */
export const Icon = ({ name }) => html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${icons[name]} /></svg>`;

export const Spinner = () => html`<span class="spinner" aria-hidden="true"></span>`;

/** A product's picture. It has no text of its own, since the name is always beside it. @param {{src?: string}} props */
export function Picture({ src }) {
  const [broken, setBroken] = useState("");
  return html`<div class="picture">
    ${src && src !== broken ? html`<img src=${src} alt="" onError=${() => setBroken(src)} />` : html`<${Icon} name="box" />`}
  </div>`;
}

/** @param {{sale: Api.Sale}} props */
export function Price({ sale: { price, listPrice } }) {
  const percent = Math.floor((100 * (listPrice - price)) / listPrice);
  return html`<p class="price">
    <strong>${formatMoney(price)}</strong>
    ${listPrice > price && html`<s><span class="visually-hidden">${t("Usually ")}</span>${formatMoney(listPrice)}</s>`}
    ${percent > 0 && html`<span class="saving">${t("Save {percent}%", { percent })}</span>`}
  </p>`;
}

/** @param {{label: string, ms: number}} props */
export function Countdown({ label, ms }) {
  const { days, hours, minutes, seconds } = splitDuration(ms);
  /** @type {(count: number, unit: string) => unknown} */
  const cell = (count, unit) => html`<span><b>${String(count).padStart(2, "0")}</b> ${unit} </span>`;
  return html`<div class="countdown" role="timer" aria-label=${label}>
    <p>${label}</p>
    <div>
      ${days > 0 && cell(days, t("days"))}${cell(hours, t("hours"))}${cell(minutes, t("min"))}${cell(seconds, t("sec"))}
    </div>
  </div>`;
}

/** @param {{problem?: Problem}} props */
export const ProblemNotice = ({ problem }) => problem && html`<p class="notice bad" role="alert">${explainProblem(problem)}</p>`;

/** Says that what is shown may be old. @param {{error?: Problem}} props */
export function StaleNotice({ error }) {
  if (!error?.transient) return null;
  const text = error.retryable
    ? t("We cannot reach the shop just now, and will keep trying.")
    : t("The shop has a fault, so this page may be out of date. If it lasts, contact the shop.");
  return html`<p class="notice warn" role="status">${text}</p>`;
}

/** Shown in place of a page until its data has loaded. @param {{error?: Problem}} props */
export function Loading({ error }) {
  if (error?.code === "not_found") return html`<${NotFoundPage} />`;
  if (error?.code === "internal") return html`<${ErrorPage} />`;
  if (error && !error.transient) return html`<${ProblemNotice} problem=${error} />`;
  return html`<${StaleNotice} error=${error} /><p class="loading" role="status"><${Spinner} />${t("Loading…")}</p>`;
}

/** @param {{icon: keyof typeof icons, tone?: string, title: string, children: import("../lib/html.js").Children}} props */
export function Message({ icon, tone = "", title, children }) {
  useTitle(title);
  return html`<div class="message"><span class="seal ${tone}"><${Icon} name=${icon} /></span><h1>${title}</h1>${children}</div>`;
}

export const AllSalesLink = () => html`<a class="button" href="#/">${t("See all sales")}</a>`;

const ErrorPage = () => html`<${Message} icon="cross" title=${t("We cannot show this")}>
  <p class="muted">${t("The shop has a fault. If it lasts, contact the shop.")}</p>
<//>`;

export const NotFoundPage = () => html`<${Message} icon="search" title=${t("We cannot find that")}>
  <p class="muted">${t("The link may be old, or belong to another account.")}</p>
  <${AllSalesLink} />
<//>`;

/** @param {{label: string}} props */
export const SignInButton = ({ label }) =>
  config.signInUrl
    ? html`<button type="button" class="button primary large" onClick=${signIn}>${label}</button>`
    : html`<p class="notice">${t("To sign in, open the link that the shop gave you.")}</p>`;

export const SignInPage = () => html`<${Message} icon="person" title=${t("Sign in to see this")}>
  <p class="muted">${t("Your orders and balance are shown only to you.")}</p>
  <${SignInButton} label=${t("Sign in")} />
<//>`;

/**
 * A list whose later pages load on request.
 * @template Item
 * @param {"/api/orders" | "/api/account/entries"} route
 * @param {{items: Item[], nextCursor?: string} | undefined} first
 */
export function usePagedList(route, first) {
  const [later, setLater] = useState(/** @type {NonNullable<typeof first>[]} */ ([]));
  const [problem, setProblem] = useState();
  const pages = first ? [first, ...later] : [];
  const cursor = pages.at(-1)?.nextCursor;
  const load = () =>
    retrying(() => get(route, { cursor })).then((page) => {
      setLater([...later, /** @type {NonNullable<typeof first>} */ (page)]);
      setProblem(undefined);
    }, setProblem);
  const more = html`<${ProblemNotice} problem=${problem} />
    ${cursor && html`<button type="button" class="button more" onClick=${load}>${t("Show more")}</button>`}`;
  return { items: pages.flatMap((page) => page.items), more };
}
