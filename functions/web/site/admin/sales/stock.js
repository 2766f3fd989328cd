import { useEffect, useState } from "preact/hooks";
import { now } from "../../lib/clock.js";
import { badge, facts } from "../../lib/elements.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { allPages, total } from "../api.js";
import { describeRepairs } from "../pages/upkeep.js";
import { timeOfDay } from "../time_zone.js";
import { Button, ChangeButton } from "../ui/buttons.js";
import { Failure, loaded } from "../ui/failure.js";
import { Card, empty, problemList } from "../ui/page.js";
import { useTask } from "../ui/task.js";
import { toast } from "../ui/toast.js";
import { isRunning, unitsTaken } from "./status.js";

// An audit reads every order, so a large sale gets one only on request.
const MAX_UNITS_AUDITED_AUTOMATICALLY = 500;
const REFRESH_MS = 10_000;

/** @typedef {Admin.Audit & {at: number}} DatedAudit */

/** @type {(id: string) => Promise<DatedAudit>} */
async function audit(id) {
  const pages = await allPages("GET", "/sales/{id}/audit", { id });
  const problems = [...new Set(pages.flatMap((page) => page.problems))];
  return { ...pages[pages.length - 1], problems, ok: problems.length === 0, at: now() };
}

/** @param {DatedAudit} audit */
const view = ({ ok, at, stock, sold, held, available, queued, gateAvailable, problems }) => html`
  <div class="ledger-and-gate">
    <div>
      <h3>${t("Ledger")}</h3>
      ${facts([
        [t("Left"), formatCount(available)],
        [t("Unpaid"), formatCount(held)],
        [t("Paid"), formatCount(sold)],
        [t("Stock|total"), formatCount(stock)],
      ])}
    </div>
    <div>
      <h3>${t("Gate")}</h3>
      ${facts([
        [t("Left"), formatCount(gateAvailable)],
        [t("Queued"), formatCount(queued)],
      ])}
    </div>
  </div>
  <p class="row">
    ${ok ? badge(t("The audit found nothing wrong"), "good") : badge(t("The audit found problems"), "bad")}
    <span class="note">${timeOfDay(at)}</span>
  </p>
  ${problemList(problems)}`;

/** The ledger's stock beside the gate's. @param {{sale: Admin.Sale}} props */
export function StockCard({ sale }) {
  const small = unitsTaken(sale) <= MAX_UNITS_AUDITED_AUTOMATICALLY;
  const [requests, setRequests] = useState(0);
  const poll = usePoll(async () => (small || requests ? audit(sale.id) : null), [requests], small && isRunning(sale) ? REFRESH_MS : 0);
  useEffect(() => {
    if (small && poll.data) poll.refresh();
  }, [sale.version, sale.available]);

  const repair = useTask();
  async function repairGate() {
    const pages = await allPages("POST", "/sales/{id}/warm", { id: sale.id });
    const [holds, rebuilds] = [total(pages, "holds"), total(pages, "rebuilds")];
    const [resent, settings] = [total(pages, "resent"), total(pages, "settings")];
    toast(t("Done: ") + describeRepairs({ saleId: sale.id, holds, rebuilds, resent, settings }));
    setRequests(requests + 1);
  }

  const auditing = poll.data === undefined && !poll.error;
  const actions = html`
    <${Button} look="small" busy=${auditing} onClick=${() => auditing || setRequests(requests + 1)}>${t("Audit")}<//>
    <${ChangeButton} look="small" busy=${repair.busy} onClick=${() => repair.run(repairGate)}>${t("Repair the gate")}<//>`;
  return html`<${Card} title=${t("Stock")} actions=${actions}
    about=${t("The gate picks winners. The ledger is the record.")}>
    <${Failure} problem=${repair.problem} />
    ${loaded(poll, (found) => (found ? view(found) : empty(t("Audit the sale to add up its orders and compare."))))}
  <//>`;
}
