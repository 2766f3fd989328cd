import { now } from "../../lib/clock.js";
import { html } from "../../lib/html.js";
import { language, t } from "../../lib/i18n.js";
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
    label: t("What to block"),
    kind: oneOf({ buyer: t("A buyer"), cidr: t("A network") }),
    wide: true,
  },
  { name: "buyer", label: t("Buyer's id"), kind: text(255), wide: true, when: (draftOf) => draftOf("what") === "buyer" },
  {
    name: "cidr",
    label: t("Address or range"),
    kind: text(),
    wide: true,
    hint: t("Such as 203.0.113.7 or 203.0.113.0/24. Many people may share one."),
    when: (draftOf) => draftOf("what") === "cidr",
  },
];

const spans = { 1: t("An hour"), 24: t("A day"), 168: t("A week"), ever: t("Until I lift it") };

/** @param {Admin.Target} target */
const nameOf = (target) => target.buyer ?? target.cidr ?? "";
/** @param {Admin.Target} target */
const show = (target) => (target.buyer ? buyerLink(target.buyer) : html`<code>${target.cidr}</code>`);

/** Without a target, it asks for one. @param {Admin.Target} [target] */
export const block = (target) =>
  ask({
    title: target ? t("Block {target}?", { target: nameOf(target) }) : t("Add a block"),
    text: t("A block stops new purchases in every sale. Orders already placed stay."),
    fields: [
      ...(target ? [] : targetFields),
      { name: "hours", label: t("For how long"), kind: oneOf(spans), wide: true },
      { name: "reason", label: t("Reason"), kind: text(), optional: true, wide: true },
    ],
    base: { what: "buyer", hours: "24" },
    yes: t("Block"),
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
    done: t("Blocked."),
  });

/** @param {Admin.Block} entry */
const lift = (entry) =>
  ask({
    title: t("Lift the block on {target}?", { target: nameOf(entry) }),
    yes: t("Lift the block"),
    act: () => change("DELETE", url`/blocks/${entry.id}`),
    done: t("Block lifted."),
  });

/** @type {import("../ui/table.js").Column<Admin.Block>[]} */
const blockColumns = [
  [t("Buyer or network"), show],
  [t("Reason"), (entry) => [entry.reason || "—", " ", entry.saleId && link(url`#/sales/${entry.saleId}`, t("(automatic)"))]],
  [t("Since"), (entry) => briefly(entry.createdAt)],
  [t("Until"), (entry) => (entry.expiresAt ? briefly(entry.expiresAt) : t("No end"))],
  [t("Actions"), (entry) => html`<${Change} look="small" onClick=${() => lift(entry)}>${t("Lift")}<//>`, "actions"],
];

const signals = {
  request_rate: t("Request rate"),
  failed_challenges: t("Failed challenges"),
  solve_time: t("Time to solve a challenge"),
  accounts: t("Accounts on one network"),
  unusual_accounts: t("Unusual accounts on one network"),
};

/** The server's own sentence says more, but is only in English. @param {Admin.Suspect["reasons"][number]} reason */
const sayReason = ({ signal, value, typical, detail }) =>
  language.tag === "en" ? detail : t("{signal}: {value} (typically {typical})", { signal: signals[signal], value, typical });

/** @type {import("../ui/table.js").Column<Admin.Suspect>[]} */
const suspectColumns = [
  [t("Buyer or network"), (suspect) => [show(suspect), suspect.address && html`<p class="note">${suspect.address}</p>`]],
  [t("Why"), (suspect) => suspect.reasons.map((reason) => html`<p>${sayReason(reason)}</p>`)],
  [t("Score"), (suspect) => badge(suspect.score.toFixed(1) + (suspect.strong ? t(", strong") : ""), suspect.strong ? "bad" : "warn")],
  [
    t("Actions"),
    (suspect) => (suspect.blocked ? badge(t("Blocked")) : html`<${Change} look="small" onClick=${() => block(suspect)}>${t("Block")}<//>`),
    "actions",
  ],
];

/** @param {{full: boolean}} page */
const remark = ({ full }) => full && html`<p class="notice warn">${t("This sale has more entrants than are tracked.")}</p>`;

/** Only those who ask for a pass are watched. @param {Admin.Sale} sale */
export const hasSuspects = (sale) => sale.challenge !== "none" || sale.admission === "queue";

/** @param {{id: string}} props */
export const Suspects = ({ id }) => html`<${List} path=${url`/sales/${id}/suspects`} columns=${suspectColumns} remark=${remark}
  none=${t("Nobody stands out from the crowd.")} />`;

export function BlocksPage() {
  const { filters, set } = useFilters();
  const sales = useLive(async () => (await recentSales()).filter(hasSuspects), []);

  /** @param {Admin.Sale[]} watched */
  function suspects(watched) {
    const id = filters.sale ?? watched[0]?.id;
    if (!id) return empty(t("Suspects appear for sales that have a challenge or a line."));
    return html`<div class="filters">
        <${Choice} label=${t("Sale")} value=${id} names=${watched.map((sale) => [sale.id, saleName(sale)])}
          choose=${(/** @type {string} */ sale) => set({ sale })} />
      </div>
      <${Suspects} id=${id} />`;
  }

  return html`<${Page} title=${t("Blocks")}
    actions=${html`<${Change} look="primary" onClick=${() => block()}>${t("Add a block")}<//>`}>
    <${Card} title=${t("In force")}>
      <${List} path="/blocks" columns=${blockColumns} none=${t("Nobody is blocked.")} />
    <//>
    <${Card} title=${t("Suspects")} about=${t("Entrants who behave unlike the rest. It is a hint, not proof.")}>
      ${loaded(sales, suspects)}
    <//>
  <//>`;
}
