import { useEffect, useState } from "preact/hooks";
import { now } from "../../lib/clock.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { url } from "../../lib/router.js";
import { follow, total } from "../api.js";
import { sayRepairs } from "../pages/upkeep.js";
import { Button, Change } from "../ui/buttons.js";
import { Failure, loaded } from "../ui/failure.js";
import { badge, Card, empty, facts, findings } from "../ui/page.js";
import { useTask } from "../ui/task.js";
import { toast } from "../ui/toast.js";
import { inZone } from "../zone.js";
import { isRunning, taken } from "./standing.js";

// An audit reads every order, so a large sale gets one only on request.
const MAX_UNITS_UNASKED = 500;
const REFRESH_MS = 10_000;

/** @typedef {Admin.Audit & {at: number}} DatedAudit */

/** @type {(id: string) => Promise<DatedAudit>} */
async function audit(id) {
  const parts = await follow("GET", url`/sales/${id}/audit`);
  const problems = [...new Set(parts.flatMap((part) => part.problems))];
  return { ...parts.at(-1), problems, ok: problems.length === 0, at: now() };
}

/** @param {DatedAudit} audit */
const view = ({ ok, at, stock, sold, held, available, queued, gateAvailable, problems }) => html`
  <div class="books">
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
    <span class="note">${inZone(at, { year: undefined, month: undefined, day: undefined, second: "2-digit" })}</span>
  </p>
  ${findings(problems)}`;

/** The ledger's stock beside the gate's. @param {{sale: Admin.Sale}} props */
export function Books({ sale }) {
  const small = taken(sale) <= MAX_UNITS_UNASKED;
  const [asked, setAsked] = useState(0);
  const poll = usePoll(async () => (small || asked ? audit(sale.id) : null), [asked], small && isRunning(sale) ? REFRESH_MS : 0);
  useEffect(() => {
    if (small && poll.data) poll.refresh();
  }, [sale.version, sale.available]);

  const repair = useTask();
  async function warm() {
    const parts = await follow("POST", url`/sales/${sale.id}/warm`);
    const [holds = 0, rebuilds = 0, resent = 0, settings = 0] = ["holds", "rebuilds", "resent", "settings"].map((name) =>
      total(parts, name),
    );
    toast(t("Done: ") + sayRepairs({ saleId: sale.id, holds, rebuilds, resent, settings }));
    setAsked(asked + 1);
  }

  const auditing = poll.data === undefined && !poll.error;
  const actions = html`
    <${Button} look="small" busy=${auditing} onClick=${() => auditing || setAsked(asked + 1)}>${t("Audit")}<//>
    <${Change} look="small" busy=${repair.busy} onClick=${() => repair.run(warm)}>${t("Repair the gate")}<//>`;
  return html`<${Card} title=${t("Stock")} actions=${actions}
    about=${t("The gate picks winners. The ledger is the record.")}>
    <${Failure} problem=${repair.problem} />
    ${loaded(poll, (found) => (found ? view(found) : empty(t("Audit the sale to add up its orders and compare."))))}
  <//>`;
}
