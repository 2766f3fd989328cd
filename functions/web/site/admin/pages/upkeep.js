import { useState } from "preact/hooks";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { follow, total } from "../api.js";
import { Button, Change } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { badge, Card, findings, link, Page } from "../ui/page.js";
import { List } from "../ui/table.js";
import { useTask } from "../ui/task.js";
import { briefly } from "../zone.js";

/** @param {Admin.Report} report */
function outcome({ failures, repairs }) {
  if (failures.length) return badge(t("Incomplete"), "bad");
  return repairs ? badge(t("Repaired"), "warn") : badge(t("All in order"), "good");
}

/** @param {Admin.Report["repaired"][number]} repairs */
export const sayRepairs = ({ holds, rebuilds, resent, settings }) =>
  t("holds restored: {holds}, rebuilds: {rebuilds}, orders queued again: {resent}, settings updated: {settings}", {
    holds,
    rebuilds,
    resent,
    settings,
  });

/** @type {import("../ui/table.js").Column<Admin.Report>[]} */
const columns = [
  [t("Ran"), (report) => briefly(report.startedAt)],
  [
    t("Result"),
    (report) => [
      outcome(report),
      report.overdue && html`<p class="note">${t("A timer did not fire, so work was overdue.")}</p>`,
      report.repaired.map((one) => html`<p class="note">${link(url`#/sales/${one.saleId}`, one.saleId)}: ${sayRepairs(one)}</p>`),
      findings(report.failures),
    ],
  ],
  [t("Sales checked"), (report) => formatCount(report.sales), "number"],
  [t("Repairs"), (report) => formatCount(report.repairs), "number"],
];

/** @param {{latest?: number}} props */
export const Reports = ({ latest }) =>
  html`<${List} path="/reconcile" columns=${columns} latest=${latest} none=${t("Reconcile has not run yet.")} />`;

/**
 * Work that may take many calls. It says how far it has come after each.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.about
 * @param {string} props.button
 * @param {"GET" | "POST"} props.method
 * @param {string} props.path
 * @param {(parts: any[]) => string} props.say
 * @param {import("../../lib/html.js").Children} [props.children]
 */
function Job({ title, about, button, method, path, say, children }) {
  const task = useTask();
  const [parts, setParts] = useState(/** @type {any[]} */ ([]));
  const start = () =>
    task.run(() => {
      setParts([]);
      return follow(method, path, { onPart: (all) => setParts([...all]) });
    });
  const problems = parts.flatMap((part) => part.problems ?? part.failures ?? []);
  const finished = !task.busy && !task.problem;
  const action = html`<${method === "GET" ? Button : Change} busy=${task.busy} onClick=${start}>${button}<//>`;
  return html`<${Card} title=${title} about=${about} actions=${action}>
    <div role="status">
      ${parts.length > 0 && html`<p class=${`notice ${finished && !problems.length ? "good" : ""}`}>${finished ? t("Done.") : t("So far:")} ${say(parts)}</p>`}
    </div>
    ${findings(problems)}
    <${Failure} problem=${task.problem} />
    ${children}
  <//>`;
}

/** @param {any[]} parts */
function sayAudit(parts) {
  const [orders, accounts] = [total(parts, "orders"), total(parts, "accounts")].map(formatCount);
  const problems = parts.flatMap((part) => part.problems).length;
  return t("Orders: {orders}. Accounts: {accounts}. Problems: {problems}.", { orders, accounts, problems });
}

/** @param {any[]} parts */
function sayReconcile(parts) {
  const [sales, repairs] = [total(parts, "sales"), total(parts, "repairs")].map(formatCount);
  return t("Sales checked: {sales}. Repairs: {repairs}.", { sales, repairs });
}

/** @param {any[]} parts */
const sayReindex = (parts) =>
  !parts.at(-1).index
    ? t("There is no index: with no OpenSearch, search reads the catalogue itself.")
    : t("Products indexed: {count}.", { count: parts.at(-1).indexed });

export const UpkeepPage = () => html`<${Page} title=${t("Upkeep")}>
  <${Job} method="GET" path="/audit" say=${sayAudit} title=${t("Money audit")} button=${t("Audit the money")}
    about=${t("Checks every payment, refund and balance. It changes nothing.")} />
  <${Job} method="POST" path="/reindex" say=${sayReindex} title=${t("Search index")} button=${t("Rebuild the index")}
    about=${t("For a shop with OpenSearch. Search goes on meanwhile.")} />
  <${Job} method="POST" path="/reconcile" say=${sayReconcile} title=${t("Reconcile")} button=${t("Reconcile now")}
    about=${t("Repairs the gate from the ledger, and closes overdue orders. It also runs on a schedule.")}>
    <${Reports} />
  <//>
<//>`;
