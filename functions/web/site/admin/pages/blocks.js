import { now } from "../../lib/clock.js";
import { badge, link } from "../../lib/elements.js";
import { html } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { needsPass } from "../../lib/sales.js";
import { change, useLive } from "../api.js";
import { oneOf, text } from "../forms/field_types.js";
import { buyerLink } from "../orders/status.js";
import { recentSales, saleName } from "../sales/status.js";
import { shortTime } from "../time_zone.js";
import { ChangeButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { loaded } from "../ui/failure.js";
import { Select, useFilters } from "../ui/filters.js";
import { Card, empty, Page } from "../ui/page.js";
import { List } from "../ui/table.js";

/** @typedef {Pick<Admin.Block, "buyer" | "cidr">} Target */

const HOUR_MS = 3_600_000;

/** @type {import("../forms/form.js").Field[]} */
const targetFields = [
  {
    name: "what",
    label: t("What to block"),
    type: oneOf({ buyer: t("A buyer"), cidr: t("A network") }),
    wide: true,
  },
  { name: "buyer", label: t("Buyer's id"), type: text(255), wide: true, when: (draftOf) => draftOf("what") === "buyer" },
  {
    name: "cidr",
    label: t("Address or range"),
    type: text(),
    wide: true,
    hint: t("Such as 203.0.113.7 or 203.0.113.0/24. Many people may share one."),
    when: (draftOf) => draftOf("what") === "cidr",
  },
];

const durations = { 1: t("An hour"), 24: t("A day"), 168: t("A week"), ever: t("Until I lift it") };

/** @param {Target} target */
const nameOf = (target) => target.buyer ?? target.cidr ?? "";
/** @param {Target} target */
const targetCell = (target) => (target.buyer ? buyerLink(target.buyer) : html`<code>${target.cidr}</code>`);

/** Without a target, it asks for one. @param {Target} [target] */
export const block = (target) =>
  openDialog({
    title: target ? t("Block {target}?", { target: nameOf(target) }) : t("Add a block"),
    text: t("A block stops new purchases in every sale. Orders already placed stay."),
    fields: [
      ...(target ? [] : targetFields),
      { name: "hours", label: t("For how long"), type: oneOf(durations), wide: true },
      { name: "reason", label: t("Reason"), type: text(), optional: true, wide: true },
    ],
    base: { what: "buyer", hours: "24" },
    button: t("Block"),
    danger: true,
    onConfirm({ hours, reason, ...typed }) {
      const { buyer, cidr } = target ?? typed;
      return change(
        "POST",
        "/blocks",
        {},
        {
          buyer,
          cidr,
          reason,
          expiresAt: hours === "ever" ? undefined : new Date(now() + hours * HOUR_MS).toISOString(),
        },
      );
    },
    successText: t("Blocked."),
  });

/** @param {Admin.Block} entry */
const lift = (entry) =>
  openDialog({
    title: t("Lift the block on {target}?", { target: nameOf(entry) }),
    button: t("Lift the block"),
    onConfirm: () => change("DELETE", "/blocks/{id}", { id: entry.id }),
    successText: t("Block lifted."),
  });

/** @type {import("../ui/table.js").Column<Admin.Block>[]} */
const blockColumns = [
  [t("Buyer or network"), targetCell],
  [t("Reason"), (entry) => [entry.reason || "—", " ", entry.saleId && link(url`#/sales/${entry.saleId}`, t("(automatic)"))]],
  [t("Since"), (entry) => shortTime(entry.createdAt)],
  [t("Until"), (entry) => (entry.expiresAt ? shortTime(entry.expiresAt) : t("No end"))],
  [t("Actions"), (entry) => html`<${ChangeButton} look="small" onClick=${() => lift(entry)}>${t("Lift")}<//>`, "actions"],
];

const signals = {
  request_rate: t("Request rate"),
  failed_challenges: t("Failed challenges"),
  solve_time: t("Time to solve a challenge"),
  accounts: t("Accounts on one network"),
  unusual_accounts: t("Unusual accounts on one network"),
};

/** The server's own sentence says more, but is only in English. @param {Admin.Suspect["reasons"][number]} reason */
const describeReason = ({ signal, value, typical, detail }) =>
  language.tag === "en" ? detail : t("{signal}: {value} (typically {typical})", { signal: signals[signal], value, typical });

/** @type {import("../ui/table.js").Column<Admin.Suspect>[]} */
const suspectColumns = [
  [t("Buyer or network"), (suspect) => [targetCell(suspect), suspect.address && html`<p class="note">${suspect.address}</p>`]],
  [t("Why"), (suspect) => suspect.reasons.map((reason) => html`<p>${describeReason(reason)}</p>`)],
  [t("Score"), (suspect) => badge(suspect.score.toFixed(1) + (suspect.strong ? t(", strong") : ""), suspect.strong ? "bad" : "warn")],
  [
    t("Actions"),
    (suspect) =>
      suspect.blocked ? badge(t("Blocked")) : html`<${ChangeButton} look="small" onClick=${() => block(suspect)}>${t("Block")}<//>`,
    "actions",
  ],
];

/** @param {Admin.Get<"/sales/{id}/suspects">} page */
const overflowNotice = ({ full }) => full && html`<p class="notice warn">${t("This sale has more entrants than are tracked.")}</p>`;

/** @param {{id: string}} props */
export const Suspects = ({
  id,
}) => html`<${List} route="/sales/{id}/suspects" params=${{ id }} columns=${suspectColumns} notice=${overflowNotice}
  emptyText=${t("Nobody stands out from the crowd.")} />`;

export function BlocksPage() {
  const { filters, set } = useFilters();
  const sales = useLive(async () => (await recentSales()).filter(needsPass), []);

  /** @param {Admin.Sale[]} withPasses */
  function suspects(withPasses) {
    const id = filters.sale ?? withPasses[0]?.id;
    if (!id) return empty(t("Suspects appear for sales that have a challenge or a line."));
    return html`<div class="filters">
        <${Select} label=${t("Sale")} value=${id} names=${withPasses.map((sale) => [sale.id, saleName(sale)])}
          choose=${(/** @type {string} */ sale) => set({ sale })} />
      </div>
      <${Suspects} id=${id} />`;
  }

  return html`<${Page} title=${t("Blocks")}
    actions=${html`<${ChangeButton} look="primary" onClick=${() => block()}>${t("Add a block")}<//>`}>
    <${Card} title=${t("In force")}>
      <${List} route="/blocks" columns=${blockColumns} emptyText=${t("Nobody is blocked.")} />
    <//>
    <${Card} title=${t("Suspects")} about=${t("Entrants who behave unlike the rest. It is a hint, not proof.")}>
      ${loaded(sales, suspects)}
    <//>
  <//>`;
}
