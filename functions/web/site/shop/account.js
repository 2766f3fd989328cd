import { get } from "../lib/api.js";
import { formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePaymentSettings } from "../lib/payment_settings.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { signOut } from "../lib/session.js";
import { Loading, useMore } from "./parts.js";
import { TopUp } from "./top_up.js";

/** @type {Record<string, string>} */
const kinds = {
  credit: t("Added by the shop", "商家充值"),
  payment: t("Payment", "付款"),
  refund: t("Refund", "退款"),
  top_up: t("Top-up", "充值"),
  top_up_taken_back: t("Top-up refunded or disputed", "充值已退款或有争议"),
  top_up_restored: t("Top-up restored", "充值已恢复"),
};

/** @param {{entry: {kind: string, amount: number, orderId?: string, createdAt: string}}} props */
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
  const { items, more } = useMore("/api/account/entries", data?.[1]);
  const settings = usePaymentSettings().data;
  const title = t("Your account", "我的账户");
  useTitle(title);
  return html`<div class="narrow">
    <header class="item">
      <div><h1>${title}</h1><p class="muted">${t("Signed in as ", "当前账号：")}<bdi>${buyer}</bdi></p></div>
      <button type="button" class="button" onClick=${signOut}>${t("Sign out", "退出登录")}</button>
    </header>
    ${
      data
        ? html`<dl class="panel balance"><dt class="muted">${t("Balance", "余额")}</dt><dd>${formatMoney(data[0].balance)}</dd></dl>
          ${settings?.topUps && html`<${TopUp} settings=${settings} onEnded=${refresh} />`}
          ${items.length > 0 && html`<h2>${t("History", "余额明细")}</h2><ul class="rows">${items.map((entry) => html`<${Entry} entry=${entry} />`)}</ul>`}
          ${more}`
        : html`<${Loading} error=${error} />`
    }
  </div>`;
}
