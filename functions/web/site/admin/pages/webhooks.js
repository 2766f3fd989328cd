import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate, url } from "../../lib/router.js";
import { change, follow, read, total, useLive } from "../api.js";
import { address } from "../forms/kinds.js";
import { Change, Copyable } from "../ui/buttons.js";
import { ask } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { Choice, useFilters } from "../ui/filters.js";
import { badge, Card, link, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { toast } from "../ui/toast.js";
import { briefly } from "../zone.js";

const add = () =>
  ask({
    title: t("Add a webhook"),
    text: t("It gets every event from now on, with buyers' contacts and addresses."),
    fields: [{ name: "url", label: t("Address"), kind: address, wide: true }],
    yes: t("Add the webhook"),
    async act(values, key) {
      const { secret } = await change("POST", "/webhooks", values, key);
      ask({
        title: t("Copy the signing secret"),
        text: html`<p>${t("Your receiver checks signatures with it. It is not shown again.")}</p>
          <${Copyable} text=${secret} />`,
        yes: t("I have saved it"),
      });
    },
  });

/** @param {Admin.Webhook} webhook */
const state = (webhook) => (webhook.disabledAt ? badge(t("Turned off"), "bad") : badge(t("On"), "good"));

/** @type {import("../ui/table.js").Column<Admin.Webhook>[]} */
const columns = [
  [t("Address"), (webhook) => link(url`#/webhooks/${webhook.id}`, webhook.url)],
  [t("Status"), state],
  [t("Added"), (webhook) => briefly(webhook.createdAt), "number"],
];

export const WebhooksPage = () => html`<${Page} title=${t("Webhooks")}
  actions=${html`<${Change} look="primary" onClick=${add}>${t("Add a webhook")}<//>`}>
  <div class="card">
    <${List} path="/webhooks" columns=${columns}
      none=${t("There are no webhooks. Add one to tell your own systems of orders and sales.")} />
  </div>
<//>`;

const statuses = { pending: t("Pending|delivery"), delivered: t("Delivered"), failed: t("Failed") };
const tones = { pending: "warn", delivered: "good", failed: "bad" };

/** @param {Admin.Webhook} webhook */
const remove = (webhook) =>
  ask({
    title: t("Delete this webhook?"),
    text: t("{url} gets no more events, not even pending ones.", { url: webhook.url }),
    yes: t("Delete the webhook"),
    danger: true,
    act: () => change("DELETE", url`/webhooks/${webhook.id}`).then(() => navigate("#/webhooks")),
    done: t("Webhook deleted."),
  });

/** @param {Admin.Webhook} webhook */
const enable = (webhook) =>
  ask({
    title: t("Turn this webhook on?"),
    text: t("The events that have waited are sent now. Another 410 turns it off again."),
    yes: t("Turn it on"),
    act: () => change("POST", url`/webhooks/${webhook.id}/enable`),
    done: t("Webhook turned on."),
  });

/** @param {Admin.Webhook} webhook */
const disabledNotice = (webhook) =>
  webhook.disabledAt &&
  html`<div class="notice bad row between">
    <div>
      <p>${t("The receiver answered 410 Gone, so nothing is sent to it. Each event waits for 30 days.")}</p>
      <p>${t("Turned off:")} ${briefly(webhook.disabledAt)}</p>
    </div>
    <${Change} look="primary" onClick=${() => enable(webhook)}>${t("Turn on again")}<//>
  </div>`;

/** @param {string} id */
const replayFailed = (id) =>
  ask({
    title: t("Send all failed events again?"),
    text: t("Each keeps its id, and is retried for another day."),
    yes: t("Send them again"),
    async act() {
      const count = total(await follow("POST", url`/webhooks/${id}/replay`), "replayed");
      toast(t("Events queued again: {count}.", { count }));
    },
  });

/** @type {(id: string, delivery: Admin.Delivery) => void} */
const replay = (id, delivery) =>
  ask({
    title: t("Send {event} again?", { event: delivery.type }),
    text: t("It keeps its id, so the receiver can tell that it is a repeat."),
    yes: t("Send it again"),
    act: () => change("POST", url`/webhooks/${id}/deliveries/${delivery.id}/replay`),
    done: t("Event queued again."),
  });

/** @type {(webhook: Admin.Webhook) => import("../ui/table.js").Column<Admin.Delivery>[]} */
const deliveryColumns = ({ id, disabledAt }) => [
  [t("Event"), (delivery) => html`<code>${delivery.type}</code><p class="note">${delivery.id}</p>`],
  [t("Status"), ({ status }) => badge(statuses[status], tones[status])],
  [
    t("Last result"),
    ({ lastResult, nextAttemptAt }) => [
      lastResult ?? "—",
      nextAttemptAt && !disabledAt && html`<p class="note">${t("Next try:")} ${briefly(nextAttemptAt)}</p>`,
    ],
  ],
  [t("Happened"), (delivery) => briefly(delivery.createdAt)],
  [t("Tries"), (delivery) => delivery.attempts, "number"],
  [t("Actions"), (delivery) => html`<${Change} look="small" onClick=${() => replay(id, delivery)}>${t("Resend")}<//>`, "actions"],
];

/** @param {{id: string}} props */
export function WebhookPage({ id }) {
  const { filters, set } = useFilters();
  const poll = useLive(() => read(url`/webhooks/${id}`), [id]);
  const actions = html`
    <${Change} look="danger" onClick=${() => remove(poll.data)}>${t("Delete")}<//>
    <${Change} onClick=${() => replayFailed(id)}>${t("Resend all that failed")}<//>`;
  return html`<${Page} title=${poll.data?.url ?? t("Webhook")} back=${["#/webhooks", t("Webhooks")]} actions=${poll.data && actions}
    badges=${poll.data && state(poll.data)}>
    ${poll.data && disabledNotice(poll.data)}
    ${loaded(
      poll,
      () => html`<${Card} title=${t("Deliveries")}>
        <div class="filters">
          <${Choice} label=${t("Status")} value=${filters.status} names=${[["", t("All")], ...Object.entries(statuses)]}
            choose=${(/** @type {string} */ status) => set({ status })} />
        </div>
        <${List} path=${url`/webhooks/${id}/deliveries`} query=${{ status: filters.status }} columns=${deliveryColumns(poll.data)}
          none=${t("There are no such deliveries.")} />
      <//>`,
    )}
  <//>`;
}
