import { useId } from "preact/hooks";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";

/** @typedef {import("./form.js").Form} Form */
/** @typedef {import("./form.js").Field} Field */

/** @param {{form: Form, field: Field}} props */
export function FieldView({ form, field }) {
  const id = useId();
  const { name, type } = field;
  const error = form.errors[name];
  const value = type.echo ? form.currentValue(name) : undefined;
  const hint = [value !== undefined && type.echo?.(form.draftOf(name), value) && type.describe?.(value), field.hint]
    .filter(Boolean)
    .join(" · ");
  const control = type.control({
    draft: form.draftOf(name),
    set: (draft) => form.set(name, draft),
    attributes: { id, name, disabled: field.locked, "aria-invalid": Boolean(error), "aria-describedby": `${id}-note` },
  });
  const note = html`<span id=${`${id}-note`} class=${error ? "note mistake" : "note"}>${error || hint}</span>`;

  if (type.layout === "check") return html`<div class="field wide"><label class="check">${control}${field.label}</label>${note}</div>`;
  if (type.layout === "group") {
    return html`<fieldset class="field wide"><legend class="label">${field.label}</legend><div class="row">${control}</div>${note}</fieldset>`;
  }
  return html`<div class=${field.wide ? "field wide" : "field"}>
    <label class="label" for=${id}>${field.label}${field.optional && html` <span class="muted">${t("(optional)")}</span>`}</label>
    ${control}${note}
  </div>`;
}

/** Shows the fields whose `when` holds. @param {{form: Form, fields: Field[], children?: import("../../lib/html.js").Children}} props */
export const Fields = ({ form, fields, children }) => html`<div class="fields">
  ${children}
  ${fields.filter((field) => form.active.includes(field)).map((field) => html`<${FieldView} key=${field.name} form=${form} field=${field} />`)}
</div>`;
