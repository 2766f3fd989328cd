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
    title: t("Add a webhook", "添加 Webhook"),
    text: t(
      "It gets every event from now on, with buyers' contacts and addresses.",
      "此后它将收到所有事件，其中包含买家的联系方式和地址。",
    ),
    fields: [{ name: "url", label: t("Address", "地址"), kind: address, wide: true }],
    yes: t("Add the webhook", "添加"),
    async act(values, key) {
      const { secret } = await change("POST", "/webhooks", values, key);
      ask({
        title: t("Copy the signing secret", "请复制签名密钥"),
        text: html`<p>${t("Your receiver checks signatures with it. It is not shown again.", "接收方用它验证签名。密钥只显示这一次。")}</p>
          <${Copyable} text=${secret} />`,
        yes: t("I have saved it", "我已保存"),
      });
    },
  });

/** @param {Admin.Webhook} webhook */
const state = (webhook) => (webhook.disabledAt ? badge(t("Turned off", "已停用"), "bad") : badge(t("On", "已启用"), "good"));

/** @type {import("../ui/table.js").Column<Admin.Webhook>[]} */
const columns = [
  [t("Address", "地址"), (webhook) => link(url`#/webhooks/${webhook.id}`, webhook.url)],
  [t("Status", "状态"), state],
  [t("Added", "添加时间"), (webhook) => briefly(webhook.createdAt), "number"],
];

export const WebhooksPage = () => html`<${Page} title="Webhooks"
  actions=${html`<${Change} look="primary" onClick=${add}>${t("Add a webhook", "添加 Webhook")}<//>`}>
  <div class="card">
    <${List} path="/webhooks" columns=${columns}
      none=${t("There are no webhooks. Add one to tell your own systems of orders and sales.", "还没有 Webhook。添加后即可将订单和活动事件推送到你的系统。")} />
  </div>
<//>`;

const statuses = { pending: t("Pending", "待送达"), delivered: t("Delivered", "已送达"), failed: t("Failed", "失败") };
const tones = { pending: "warn", delivered: "good", failed: "bad" };

/** @param {Admin.Webhook} webhook */
const remove = (webhook) =>
  ask({
    title: t("Delete this webhook?", "删除此 Webhook？"),
    text: t(`${webhook.url} gets no more events, not even pending ones.`, `${webhook.url} 将不再收到任何事件，包括待送达的事件。`),
    yes: t("Delete the webhook", "删除"),
    danger: true,
    act: () => change("DELETE", url`/webhooks/${webhook.id}`).then(() => navigate("#/webhooks")),
    done: t("Webhook deleted.", "Webhook 已删除。"),
  });

/** @param {Admin.Webhook} webhook */
const enable = (webhook) =>
  ask({
    title: t("Turn this webhook on?", "启用此 Webhook？"),
    text: t(
      "The events that have waited are sent now. Another 410 turns it off again.",
      "等待中的事件将立即发送。若接收方再次返回 410，它会再次停用。",
    ),
    yes: t("Turn it on", "确认启用"),
    act: () => change("POST", url`/webhooks/${webhook.id}/enable`),
    done: t("Webhook turned on.", "Webhook 已启用。"),
  });

/** @param {Admin.Webhook} webhook */
const disabledNotice = (webhook) =>
  webhook.disabledAt &&
  html`<div class="notice bad row between">
    <div>
      <p>${t(
        "The receiver answered 410 Gone, so nothing is sent to it. Each event waits for 30 days.",
        "接收方返回了 410 Gone，因此已停止推送。每个事件会保留 30 天。",
      )}</p>
      <p>${t("Turned off:", "停用时间：")} ${briefly(webhook.disabledAt)}</p>
    </div>
    <${Change} look="primary" onClick=${() => enable(webhook)}>${t("Turn on again", "重新启用")}<//>
  </div>`;

/** @param {string} id */
const replayFailed = (id) =>
  ask({
    title: t("Send all failed events again?", "重新发送所有失败的事件？"),
    text: t("Each keeps its id, and is retried for another day.", "事件 ID 保持不变，并会再重试一天。"),
    yes: t("Send them again", "重新发送"),
    async act() {
      const count = total(await follow("POST", url`/webhooks/${id}/replay`), "replayed");
      toast(t(`Events queued again: ${count}.`, `已重新排队 ${count} 个事件。`));
    },
  });

/** @type {(id: string, delivery: Admin.Delivery) => void} */
const replay = (id, delivery) =>
  ask({
    title: t(`Send ${delivery.type} again?`, `重新发送 ${delivery.type}？`),
    text: t("It keeps its id, so the receiver can tell that it is a repeat.", "事件 ID 保持不变，接收方可据此识别重复。"),
    yes: t("Send it again", "重新发送"),
    act: () => change("POST", url`/webhooks/${id}/deliveries/${delivery.id}/replay`),
    done: t("Event queued again.", "事件已重新排队。"),
  });

/** @type {(webhook: Admin.Webhook) => import("../ui/table.js").Column<Admin.Delivery>[]} */
const deliveryColumns = ({ id, disabledAt }) => [
  [t("Event", "事件"), (delivery) => html`<code>${delivery.type}</code><p class="note">${delivery.id}</p>`],
  [t("Status", "状态"), ({ status }) => badge(statuses[status], tones[status])],
  [
    t("Last result", "最近结果"),
    ({ lastResult, nextAttemptAt }) => [
      lastResult ?? "—",
      nextAttemptAt && !disabledAt && html`<p class="note">${t("Next try:", "下次尝试：")} ${briefly(nextAttemptAt)}</p>`,
    ],
  ],
  [t("Happened", "发生时间"), (delivery) => briefly(delivery.createdAt)],
  [t("Tries", "尝试次数"), (delivery) => delivery.attempts, "number"],
  [
    t("Actions", "操作"),
    (delivery) => html`<${Change} look="small" onClick=${() => replay(id, delivery)}>${t("Resend", "重发")}<//>`,
    "actions",
  ],
];

/** @param {{id: string}} props */
export function WebhookPage({ id }) {
  const { filters, set } = useFilters();
  const poll = useLive(() => read(url`/webhooks/${id}`), [id]);
  const actions = html`
    <${Change} look="danger" onClick=${() => remove(poll.data)}>${t("Delete", "删除")}<//>
    <${Change} onClick=${() => replayFailed(id)}>${t("Resend all that failed", "重发所有失败事件")}<//>`;
  return html`<${Page} title=${poll.data?.url ?? "Webhook"} back=${["#/webhooks", "Webhooks"]} actions=${poll.data && actions}
    badges=${poll.data && state(poll.data)}>
    ${poll.data && disabledNotice(poll.data)}
    ${loaded(
      poll,
      () => html`<${Card} title=${t("Deliveries", "推送记录")}>
        <div class="filters">
          <${Choice} label=${t("Status", "状态")} value=${filters.status} names=${[["", t("All", "全部")], ...Object.entries(statuses)]}
            choose=${(/** @type {string} */ status) => set({ status })} />
        </div>
        <${List} path=${url`/webhooks/${id}/deliveries`} query=${{ status: filters.status }} columns=${deliveryColumns(poll.data)}
          none=${t("There are no such deliveries.", "没有符合条件的推送记录。")} />
      <//>`,
    )}
  <//>`;
}
