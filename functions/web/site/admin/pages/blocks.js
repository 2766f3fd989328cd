import { now } from "../../lib/clock.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { change, useLive } from "../api.js";
import { oneOf, text } from "../forms/kinds.js";
import { buyerLink } from "../orders/standing.js";
import { recentSales, saleName } from "../sales/standing.js";
import { Change } from "../ui/buttons.js";
import { ask } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { Choice, useFilters } from "../ui/filters.js";
import { badge, Card, empty, link, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { briefly } from "../zone.js";

const HOUR_MS = 3_600_000;

/** @type {import("../forms/form.js").Field[]} */
const targetFields = [
  {
    name: "what",
    label: t("What to block", "封禁对象"),
    kind: oneOf({ buyer: t("A buyer", "买家"), cidr: t("A network", "网络地址") }),
    wide: true,
  },
  { name: "buyer", label: t("Buyer's id", "买家 ID"), kind: text(255), wide: true, when: (draftOf) => draftOf("what") === "buyer" },
  {
    name: "cidr",
    label: t("Address or range", "地址或网段"),
    kind: text(),
    wide: true,
    hint: t("Such as 203.0.113.7 or 203.0.113.0/24. Many people may share one.", "例如 203.0.113.7 或 203.0.113.0/24。可能有多人共用。"),
    when: (draftOf) => draftOf("what") === "cidr",
  },
];

const spans = { 1: t("An hour", "1 小时"), 24: t("A day", "1 天"), 168: t("A week", "1 周"), ever: t("Until I lift it", "直至手动解除") };

/** @param {Admin.Target} target */
const nameOf = (target) => target.buyer ?? target.cidr;
/** @param {Admin.Target} target */
const show = (target) => (target.buyer ? buyerLink(target.buyer) : html`<code>${target.cidr}</code>`);

/** Without a target, it asks for one. @param {Admin.Target} [target] */
export const block = (target) =>
  ask({
    title: target ? t(`Block ${nameOf(target)}?`, `封禁 ${nameOf(target)}？`) : t("Add a block", "添加封禁"),
    text: t("A block stops new purchases in every sale. Orders already placed stay.", "封禁后无法在任何活动中下单，已有订单不受影响。"),
    fields: [
      ...(target ? [] : targetFields),
      { name: "hours", label: t("For how long", "时长"), kind: oneOf(spans), wide: true },
      { name: "reason", label: t("Reason", "原因"), kind: text(), optional: true, wide: true },
    ],
    base: { what: "buyer", hours: "24" },
    yes: t("Block", "封禁"),
    danger: true,
    act({ hours, reason, ...typed }) {
      const { buyer, cidr } = target ?? typed;
      return change("POST", "/blocks", {
        buyer,
        cidr,
        reason,
        expiresAt: hours === "ever" ? undefined : new Date(now() + hours * HOUR_MS),
      });
    },
    done: t("Blocked.", "已封禁。"),
  });

/** @param {Admin.Block} entry */
const lift = (entry) =>
  ask({
    title: t(`Lift the block on ${nameOf(entry)}?`, `解除对 ${nameOf(entry)} 的封禁？`),
    yes: t("Lift the block", "解除封禁"),
    act: () => change("DELETE", url`/blocks/${entry.id}`),
    done: t("Block lifted.", "已解除封禁。"),
  });

/** @type {import("../ui/table.js").Column<Admin.Block>[]} */
const blockColumns = [
  [t("Buyer or network", "买家或网络"), show],
  [
    t("Reason", "原因"),
    (entry) => [entry.reason || "—", " ", entry.saleId && link(url`#/sales/${entry.saleId}`, t("(automatic)", "（自动）"))],
  ],
  [t("Since", "开始"), (entry) => briefly(entry.createdAt)],
  [t("Until", "截止"), (entry) => (entry.expiresAt ? briefly(entry.expiresAt) : t("No end", "长期"))],
  [t("Actions", "操作"), (entry) => html`<${Change} look="small" onClick=${() => lift(entry)}>${t("Lift", "解除")}<//>`, "actions"],
];

/** @type {Record<string, string>} */
const signals = {
  request_rate: "请求频率",
  failed_challenges: "验证失败次数",
  solve_time: "验证用时",
  accounts: "同一网络的账号数",
  unusual_accounts: "同一网络的异常账号数",
};

/** @param {Admin.Suspect["reasons"][number]} reason */
const sayReason = ({ signal, value, typical, detail }) =>
  t(detail, signals[signal] ? `${signals[signal]}：${value}（通常为 ${typical}）` : detail);

/** @type {import("../ui/table.js").Column<Admin.Suspect>[]} */
const suspectColumns = [
  [t("Buyer or network", "买家或网络"), (suspect) => [show(suspect), suspect.address && html`<p class="note">${suspect.address}</p>`]],
  [t("Why", "原因"), (suspect) => suspect.reasons.map((reason) => html`<p>${sayReason(reason)}</p>`)],
  [
    t("Score", "评分"),
    (suspect) => badge(suspect.score.toFixed(1) + (suspect.strong ? t(", strong", "，高度可疑") : ""), suspect.strong ? "bad" : "warn"),
  ],
  [
    t("Actions", "操作"),
    (suspect) =>
      suspect.blocked
        ? badge(t("Blocked", "已封禁"))
        : html`<${Change} look="small" onClick=${() => block(suspect)}>${t("Block", "封禁")}<//>`,
    "actions",
  ],
];

/** @param {{full: boolean}} page */
const remark = ({ full }) =>
  full && html`<p class="notice warn">${t("This sale has more entrants than are tracked.", "该活动的参与者已超出可跟踪的数量。")}</p>`;

/** Only those who ask for a pass are watched. @param {Admin.Sale} sale */
export const hasSuspects = (sale) => sale.challenge !== "none" || sale.admission === "queue";

/** @param {{id: string}} props */
export const Suspects = ({ id }) => html`<${List} path=${url`/sales/${id}/suspects`} columns=${suspectColumns} remark=${remark}
  none=${t("Nobody stands out from the crowd.", "没有发现异常的参与者。")} />`;

export function BlocksPage() {
  const { filters, set } = useFilters();
  const sales = useLive(async () => (await recentSales()).filter(hasSuspects), []);

  /** @param {Admin.Sale[]} watched */
  function suspects(watched) {
    const id = filters.sale ?? watched[0]?.id;
    if (!id) return empty(t("Suspects appear for sales that have a challenge or a line.", "启用了验证或排队的活动才会显示可疑对象。"));
    return html`<div class="filters">
        <${Choice} label=${t("Sale", "活动")} value=${id} names=${watched.map((sale) => [sale.id, saleName(sale)])}
          choose=${(/** @type {string} */ sale) => set({ sale })} />
      </div>
      <${Suspects} id=${id} />`;
  }

  return html`<${Page} title=${t("Blocks", "封禁")}
    actions=${html`<${Change} look="primary" onClick=${() => block()}>${t("Add a block", "添加封禁")}<//>`}>
    <${Card} title=${t("In force", "生效中")}>
      <${List} path="/blocks" columns=${blockColumns} none=${t("Nobody is blocked.", "目前没有封禁。")} />
    <//>
    <${Card} title=${t("Suspects", "可疑对象")} about=${t("Entrants who behave unlike the rest. It is a hint, not proof.", "行为明显异于他人的参与者。仅供参考，并非定论。")}>
      ${loaded(sales, suspects)}
    <//>
  <//>`;
}
