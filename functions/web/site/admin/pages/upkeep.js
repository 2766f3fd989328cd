import { useState } from "preact/hooks";
import { badge, link } from "../../lib/elements.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { url } from "../../lib/router.js";
import { allPages, total } from "../api.js";
import { shortTime } from "../time_zone.js";
import { Button, ChangeButton } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { Card, Page, problemList } from "../ui/page.js";
import { List } from "../ui/table.js";
import { useTask } from "../ui/task.js";

/** @param {Admin.Report} report */
function outcome({ failures, repairs }) {
  if (failures.length) return badge(t("Incomplete"), "bad");
  return repairs ? badge(t("Repaired"), "warn") : badge(t("All in order"), "good");
}

/** @param {Admin.Report["repaired"][number]} repairs */
export const describeRepairs = ({ holds, rebuilds, resent, settings }) =>
  t("holds restored: {holds}, rebuilds: {rebuilds}, orders queued again: {resent}, settings updated: {settings}", {
    holds,
    rebuilds,
    resent,
    settings,
  });

/** @type {import("../ui/table.js").Column<Admin.Report>[]} */
const columns = [
  [t("Ran"), (report) => shortTime(report.startedAt)],
  [
    t("Result"),
    (report) => [
      outcome(report),
      report.overdue && html`<p class="note">${t("A timer did not fire, so work was overdue.")}</p>`,
      report.repaired.map((one) => html`<p class="note">${link(url`#/sales/${one.saleId}`, one.saleId)}: ${describeRepairs(one)}</p>`),
      problemList(report.failures),
    ],
  ],
  [t("Sales checked"), (report) => formatCount(report.sales), "number"],
  [t("Repairs"), (report) => formatCount(report.repairs), "number"],
];

/** @param {{latest?: number}} props */
export const Reports = ({ latest }) =>
  html`<${List} route="/reconcile" columns=${columns} latest=${latest} emptyText=${t("Reconcile has not run yet.")} />`;

/** @typedef {(onPage: (pages: any[]) => void) => Promise<unknown>} Run */

/** @type {Run} */
const audit = (onPage) => allPages("GET", "/audit", {}, onPage);
/** @type {Run} */
const reindex = (onPage) => allPages("POST", "/reindex", {}, onPage);
/** @type {Run} */
const reconcile = (onPage) => allPages("POST", "/reconcile", {}, onPage);

/**
 * A card that runs a job of many calls, and shows its progress after each.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.about
 * @param {string} props.button
 * @param {boolean} [props.readOnly] Whether it changes nothing.
 * @param {Run} props.run
 * @param {(pages: any[]) => string} props.describe
 * @param {import("../../lib/html.js").Children} [props.children]
 */
function Job({ title, about, button, readOnly, run, describe, children }) {
  const task = useTask();
  const [pages, setPages] = useState(/** @type {any[]} */ ([]));
  const start = () =>
    task.run(() => {
      setPages([]);
      return run(setPages);
    });
  const problems = pages.flatMap((page) => page.problems ?? page.failures ?? []);
  const finished = !task.busy && !task.problem;
  const action = html`<${readOnly ? Button : ChangeButton} busy=${task.busy} onClick=${start}>${button}<//>`;
  return html`<${Card} title=${title} about=${about} actions=${action}>
    <div role="status">
      ${pages.length > 0 && html`<p class=${`notice ${finished && !problems.length ? "good" : ""}`}>${finished ? t("Done.") : t("So far:")} ${describe(pages)}</p>`}
    </div>
    ${problemList(problems)}
    <${Failure} problem=${task.problem} />
    ${children}
  <//>`;
}

/** @param {Admin.Get<"/audit">[]} pages */
function describeAudit(pages) {
  const [orders, accounts] = [total(pages, "orders"), total(pages, "accounts")].map(formatCount);
  const problems = pages.flatMap((page) => page.problems).length;
  return t("Orders: {orders}. Accounts: {accounts}. Problems: {problems}.", { orders, accounts, problems });
}

/** @param {Admin.Report[]} pages */
function describeReconcile(pages) {
  const [sales, repairs] = [total(pages, "sales"), total(pages, "repairs")].map(formatCount);
  return t("Sales checked: {sales}. Repairs: {repairs}.", { sales, repairs });
}

/** @param {Admin.Reply<"POST", "/reindex">[]} pages */
function describeReindex(pages) {
  const last = pages.at(-1);
  if (last?.index) return t("Products indexed: {count}.", { count: last.indexed });
  return t("There is no index: with no OpenSearch, search reads the catalogue itself.");
}

export const UpkeepPage = () => html`<${Page} title=${t("Upkeep")}>
  <${Job} readOnly run=${audit} describe=${describeAudit} title=${t("Money audit")} button=${t("Audit the money")}
    about=${t("Checks every payment, refund and balance. It changes nothing.")} />
  <${Job} run=${reindex} describe=${describeReindex} title=${t("Search index")} button=${t("Rebuild the index")}
    about=${t("For a shop with OpenSearch. Search goes on meanwhile.")} />
  <${Job} run=${reconcile} describe=${describeReconcile} title=${t("Reconcile")} button=${t("Reconcile now")}
    about=${t("Repairs the gate from the ledger, and closes overdue orders. It also runs on a schedule.")}>
    <${Reports} />
  <//>
<//>`;
