import { get } from "../lib/api.js";
import { formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t, tMarkup } from "../lib/i18n.js";
import { usePaymentSettings } from "../lib/payment_settings.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { signOut } from "../lib/session.js";
import { Loading, usePagedList } from "./components.js";
import { TopUp } from "./top_up.js";

const kinds = {
  credit: t("Added by the shop"),
  payment: t("Payment"),
  refund: t("Refund"),
  top_up: t("Top-up"),
  top_up_taken_back: t("Top-up refunded or disputed"),
  top_up_restored: t("Top-up restored"),
};

/** @param {{entry: Api.Entry}} props */
const Entry = ({ entry: { kind, amount, orderId, createdAt } }) => html`<li class="item">
  <p>
    ${orderId ? html`<a href=${url`#/orders/${orderId}`}>${kinds[kind]}</a>` : html`<strong>${kinds[kind]}</strong>`}
    <span class="muted">${formatTime(createdAt, { timeZoneName: undefined })}</span>
  </p>
  <p class="end"><strong>${amount > 0 && "+"}${formatMoney(amount)}</strong></p>
</li>`;

/** @param {{buyer: string}} props */
export function AccountPage({ buyer }) {
  const { data, error, refresh } = usePoll(() => Promise.all([get("/api/account"), get("/api/account/entries")]), []);
  const { items, more } = usePagedList("/api/account/entries", data?.[1]);
  const settings = usePaymentSettings().data;
  const title = t("Your account");
  useTitle(title);
  return html`<div class="narrow">
    <header class="item">
      <div><h1>${title}</h1><p class="muted">${tMarkup("Signed in as {buyer}", { buyer: html`<bdi>${buyer}</bdi>` })}</p></div>
      <button type="button" class="button" onClick=${signOut}>${t("Sign out")}</button>
    </header>
    ${
      data
        ? html`<dl class="panel balance"><dt class="muted">${t("Balance")}</dt><dd>${formatMoney(data[0].balance)}</dd></dl>
          ${settings?.topUps && html`<${TopUp} settings=${settings} onEnded=${refresh} />`}
          ${items.length > 0 && html`<h2>${t("History")}</h2><ul class="rows">${items.map((entry) => html`<${Entry} entry=${entry} />`)}</ul>`}
          ${more}`
        : html`<${Loading} error=${error} />`
    }
  </div>`;
}
