import { useMemo, useRef, useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";
import { now } from "../../lib/clock.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { url } from "../../lib/router.js";
import { change, read } from "../api.js";
import { FormFooter, useEdit } from "../forms/edit.js";
import { text } from "../forms/field_types.js";
import { Fields } from "../forms/fields.js";
import { loaded } from "../ui/failure.js";
import { Card, Page } from "../ui/page.js";
import { SettingCards, settingsOf } from "./settings.js";
import { saleName, sizesOf } from "./status.js";

/** @typedef {Admin.Sale & {others: Admin.Sale[]}} SaleInGroup */

/** @type {(id: string) => Promise<SaleInGroup>} */
async function readWithOthers(id) {
  const sale = await read("/sales/{id}", { id });
  return { ...sale, others: (await sizesOf(sale)).filter((other) => other.id !== sale.id) };
}

/** @param {{id: string}} props */
export function EditSalePage({ id }) {
  const poll = usePoll(() => readWithOthers(id), [id]);
  return html`<${Page} narrow title=${t("Edit the sale")} back=${[url`#/sales/${id}`, poll.data ? saleName(poll.data) : t("Sale")]}>
    ${loaded(poll, (sale) => html`<${SaleEditor} sale=${sale} />`)}
  <//>`;
}

const labelField = { name: "label", label: t("Size"), type: text(100), optional: true };

/** @param {{sale: SaleInGroup}} props */
function SaleEditor({ sale }) {
  const [all, setAll] = useState(true);
  // Computed once. If the sale started during the edit, the price field would lock with a changed value in it.
  const settings = useMemo(() => settingsOf({ isNew: false, started: Date.parse(sale.startsAt) <= now() }), []);
  // The versions that this form has saved itself, so that saving again does not conflict with them.
  const savedVersions = useRef(/** @type {Record<string, number>} */ ({}));
  const done = url`#/sales/${sale.id}`;
  const { form, submit, conflict } = useEdit({
    fields: [...Object.values(settings).flat(), labelField],
    record: sale,
    reload: () => readWithOthers(sale.id),
    async save({ label, ...shared }, base) {
      // This sale goes last, so after a failure the form still differs from it, and all is sent again.
      const others = all && Object.keys(shared).length ? base.others : [];
      let notInForce;
      for (const size of [...others, base]) {
        const version = Math.max(size.version, savedVersions.current[size.id] ?? 0);
        try {
          await change("PATCH", "/sales/{id}", { id: size.id }, { ...shared, label: size === base ? label : undefined, version });
        } catch (problem) {
          if (!(problem instanceof Problem) || problem.reason !== "not_in_force") throw problem;
          // This size is saved, though not yet in force. Save the rest before reporting that.
          notInForce = problem;
        }
        savedVersions.current[size.id] = version + 1;
      }
      if (notInForce) throw notInForce;
    },
    done,
  });
  const sizes = sale.others.length + 1;
  return html`<form class="stack" ...${submit.attributes}>
    <${Card} title=${t("Offer")} about=${`SKU ${sale.sku}`}><${Fields} form=${form} fields=${[...settings.offer, labelField]} /><//>
    <${SettingCards} form=${form} settings=${settings} />
    <${FormFooter} submit=${submit} label=${t("Save")} back=${done}>
      ${
        sizes > 1 &&
        html`<label class="check">
          <input type="checkbox" checked=${all} onChange=${() => setAll(!all)} />
          ${t("Make these changes to all {count} sizes", { count: sizes })}
        </label>`
      }
      ${conflict}
    <//>
  </form>`;
}
