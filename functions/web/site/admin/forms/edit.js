import { useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate } from "../../lib/router.js";
import { Change } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { toast } from "../ui/toast.js";
import { shown, useForm, valueAt } from "./form.js";
import { useSubmit } from "./submit.js";

/**
 * Edits a record that has a version. If someone else has saved first, it takes in their changes,
 * keeps what was typed, and waits to be told to save again.
 * @template {{version: number}} T
 * @param {object} edit
 * @param {import("./form.js").Field[]} edit.fields
 * @param {T} edit.record
 * @param {() => Promise<T>} edit.reload
 * @param {(changes: any, base: T, values: any) => Promise<unknown>} edit.save
 * @param {string} edit.done The route to go to afterwards.
 */
export function useEdit({ fields, record, reload, save, done }) {
  const [[base, before], setVersions] = useState(/** @type {[T, T?]} */ ([record]));
  const form = useForm(fields, base);
  const submit = useSubmit(form, async ({ changes, values }) => {
    try {
      const changed = Object.keys(changes).length > 0;
      if (changed) await save(changes, base, values);
      toast(changed ? t("Saved.") : t("Nothing was changed."));
      navigate(done);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.code !== "version_conflict") throw problem;
      setVersions([await reload(), base]);
    }
  });
  const theirs = before && fields.filter((field) => shown(field, before) !== shown(field, base));
  const say = (/** @type {import("./form.js").Field} */ field) =>
    (shown(field, base) && field.kind.say?.(valueAt(base, field.name))) || shown(field, base) || "—";
  const conflict =
    theirs &&
    html`<div class="notice warn" role="alert">
      <strong>${t("Someone else changed this while you were editing.")}</strong>
      <ul>${theirs.map((field) => html`<li>${t("{field} is now {value}", { field: field.label, value: say(field) })}</li>`)}</ul>
      ${t("What you typed is still here. Save again to put it on top of their changes.")}
    </div>`;
  return { form, submit, conflict };
}

/** The end of a form that is a page of its own. @param {{submit: ReturnType<typeof useSubmit>, label: string, back: string, children?: any}} props */
export const FormEnd = ({ submit, label, back, children }) => html`
  ${children}
  <${Failure} problem=${submit.problem} />
  <div class="row end">
    <a class="button" href=${back}>${t("Cancel")}</a>
    <${Change} type="submit" look="primary" busy=${submit.busy}>${label}<//>
  </div>`;
