import { useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate } from "../../lib/router.js";
import { ChangeButton } from "../ui/buttons.js";
import { Failure } from "../ui/failure.js";
import { toast } from "../ui/toast.js";
import { formatField, useForm, valueAt } from "./form.js";
import { useSubmit } from "./submit.js";

/**
 * Edits a record that has a version. If someone else has saved first, it loads and lists their changes,
 * keeps what was typed, and lets the user save again.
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
  const changedByOthers = before && fields.filter((field) => formatField(field, before) !== formatField(field, base));
  const describe = (/** @type {import("./form.js").Field} */ field) =>
    (formatField(field, base) && field.type.describe?.(valueAt(base, field.name))) || formatField(field, base) || "—";
  const conflict =
    changedByOthers &&
    html`<div class="notice warn" role="alert">
      <strong>${t("Someone else changed this while you were editing.")}</strong>
      <ul>${changedByOthers.map((field) => html`<li>${t("{field} is now {value}", { field: field.label, value: describe(field) })}</li>`)}</ul>
      ${t("What you typed is still here. Save again to put it on top of their changes.")}
    </div>`;
  return { form, submit, conflict };
}

/** The error and buttons at the bottom of a full-page form. @param {{submit: ReturnType<typeof useSubmit>, label: string, back: string, children?: any}} props */
export const FormFooter = ({ submit, label, back, children }) => html`
  ${children}
  <${Failure} problem=${submit.problem} />
  <div class="row end">
    <a class="button" href=${back}>${t("Cancel")}</a>
    <${ChangeButton} type="submit" look="primary" busy=${submit.busy}>${label}<//>
  </div>`;
