import { badge, link } from "../../lib/elements.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate, url } from "../../lib/router.js";
import { allPages, change, read, total, useLive } from "../api.js";
import { webAddress } from "../forms/field_types.js";
import { shortTime } from "../time_zone.js";
import { ChangeButton, Copyable } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { Select, useFilters } from "../ui/filters.js";
import { Card, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { toast } from "../ui/toast.js";

const add = () =>
  openDialog({
    title: t("Add a webhook"),
    text: t("It gets every event from now on, with buyers' contacts and addresses."),
    fields: [{ name: "url", label: t("Address"), type: webAddress, wide: true }],
    button: t("Add the webhook"),
    async onConfirm(values, key) {
      const { secret } = await change("POST", "/webhooks", {}, values, key);
      openDialog({
        title: t("Copy the signing secret"),
        text: html`<p>${t("Your receiver checks signatures with it. It is not shown again.")}</p>
          <${Copyable} text=${secret} />`,
        button: t("I have saved it"),
      });
    },
  });

/** @param {Admin.Webhook} webhook */
const statusBadge = (webhook) => (webhook.disabledAt ? badge(t("Turned off"), "bad") : badge(t("On"), "good"));

/** @type {import("../ui/table.js").Column<Admin.Webhook>[]} */
const columns = [
  [t("Address"), (webhook) => link(url`#/webhooks/${webhook.id}`, webhook.url)],
  [t("Status"), statusBadge],
  [t("Added"), (webhook) => shortTime(webhook.createdAt), "number"],
];

export const WebhooksPage = () => html`<${Page} title=${t("Webhooks")}
  actions=${html`<${ChangeButton} look="primary" onClick=${add}>${t("Add a webhook")}<//>`}>
  <div class="card">
    <${List} route="/webhooks" columns=${columns}
      emptyText=${t("There are no webhooks. Add one to tell your own systems of orders and sales.")} />
  </div>
<//>`;

const statuses = { pending: t("Pending|delivery"), delivered: t("Delivered"), failed: t("Failed") };
const tones = { pending: "warn", delivered: "good", failed: "bad" };

/** @param {Admin.Webhook} webhook */
const remove = (webhook) =>
  openDialog({
    title: t("Delete this webhook?"),
    text: t("{url} gets no more events, not even pending ones.", { url: webhook.url }),
    button: t("Delete the webhook"),
    danger: true,
    onConfirm: () => change("DELETE", "/webhooks/{id}", { id: webhook.id }).then(() => navigate("#/webhooks")),
    successText: t("Webhook deleted."),
  });

/** @param {Admin.Webhook} webhook */
const enable = (webhook) =>
  openDialog({
    title: t("Turn this webhook on?"),
    text: t("The events that have waited are sent now. Another 410 turns it off again."),
    button: t("Turn it on"),
    onConfirm: () => change("POST", "/webhooks/{id}/enable", { id: webhook.id }),
    successText: t("Webhook turned on."),
  });

/** @param {Admin.Webhook} webhook */
const disabledNotice = (webhook) =>
  webhook.disabledAt &&
  html`<div class="notice bad row between">
    <div>
      <p>${t("The receiver answered 410 Gone, so nothing is sent to it. Each event waits for 30 days.")}</p>
      <p>${t("Turned off:")} ${shortTime(webhook.disabledAt)}</p>
    </div>
    <${ChangeButton} look="primary" onClick=${() => enable(webhook)}>${t("Turn on again")}<//>
  </div>`;

/** @param {string} id */
const replayFailed = (id) =>
  openDialog({
    title: t("Send all failed events again?"),
    text: t("Each keeps its id, and is retried for another day."),
    button: t("Send them again"),
    async onConfirm() {
      const count = total(await allPages("POST", "/webhooks/{id}/replay", { id }), "replayed");
      toast(t("Events queued again: {count}.", { count }));
    },
  });

/** @type {(id: string, delivery: Admin.Delivery) => void} */
const replay = (id, delivery) =>
  openDialog({
    title: t("Send {event} again?", { event: delivery.type }),
    text: t("It keeps its id, so the receiver can tell that it is a repeat."),
    button: t("Send it again"),
    onConfirm: () => change("POST", "/webhooks/{id}/deliveries/{event}/replay", { id, event: delivery.id }),
    successText: t("Event queued again."),
  });

/** @type {(webhook: Admin.Webhook) => import("../ui/table.js").Column<Admin.Delivery>[]} */
const deliveryColumns = ({ id, disabledAt }) => [
  [t("Event"), (delivery) => html`<code>${delivery.type}</code><p class="note">${delivery.id}</p>`],
  [t("Status"), ({ status }) => badge(statuses[status], tones[status])],
  [
    t("Last result"),
    ({ lastResult, nextAttemptAt }) => [
      lastResult ?? "—",
      nextAttemptAt && !disabledAt && html`<p class="note">${t("Next try:")} ${shortTime(nextAttemptAt)}</p>`,
    ],
  ],
  [t("Happened"), (delivery) => shortTime(delivery.createdAt)],
  [t("Tries"), (delivery) => delivery.attempts, "number"],
  [t("Actions"), (delivery) => html`<${ChangeButton} look="small" onClick=${() => replay(id, delivery)}>${t("Resend")}<//>`, "actions"],
];

/** @param {{id: string}} props */
export function WebhookPage({ id }) {
  const { filters, set } = useFilters();
  const poll = useLive(() => read("/webhooks/{id}", { id }), [id]);
  const actions = html`
    <${ChangeButton} look="danger" onClick=${() => poll.data && remove(poll.data)}>${t("Delete")}<//>
    <${ChangeButton} onClick=${() => replayFailed(id)}>${t("Resend all that failed")}<//>`;
  return html`<${Page} title=${poll.data?.url ?? t("Webhook")} back=${["#/webhooks", t("Webhooks")]} actions=${poll.data && actions}
    badges=${poll.data && statusBadge(poll.data)}>
    ${poll.data && disabledNotice(poll.data)}
    ${loaded(
      poll,
      (webhook) => html`<${Card} title=${t("Deliveries")}>
        <div class="filters">
          <${Select} label=${t("Status")} value=${filters.status} names=${[["", t("All")], ...Object.entries(statuses)]}
            choose=${(/** @type {string} */ status) => set({ status })} />
        </div>
        <${List} route="/webhooks/{id}/deliveries" params=${{ id, status: filters.status }} columns=${deliveryColumns(webhook)}
          emptyText=${t("There are no such deliveries.")} />
      <//>`,
    )}
  <//>`;
}
