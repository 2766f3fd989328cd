import { useState } from "preact/hooks";
import { newKey } from "../../lib/api.js";
import { badge } from "../../lib/elements.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { count, text } from "../forms/field_types.js";
import { FieldView } from "../forms/fields.js";
import { Button } from "../ui/buttons.js";
import { Card } from "../ui/page.js";
import { MAX_STOCK } from "./settings.js";

/**
 * The rows of a new sale's sizes. A row's key names its fields, and is its Idempotency-Key.
 * @param {string[]} existing The labels that the group has already.
 * @param {Record<string, unknown>} created
 */
export function useSizes(existing, created) {
  const [keys, setKeys] = useState(() => [newKey()]);

  /** @type {(key: string, i: number) => import("../forms/form.js").Field[]} */
  const fieldsOf = (key, i) => [
    {
      name: `sizes.${key}.label`,
      label: keys.length > 1 ? t("Size {number}", { number: i + 1 }) : t("Size"),
      type: text(100),
      optional: keys.length + existing.length === 1,
      locked: key in created,
      validate: (label, { sizes }) =>
        [...existing, ...keys.slice(0, i).map((earlier) => sizes?.[earlier]?.label)].some(
          (other) => other?.toLowerCase() === label?.toLowerCase(),
        ) && t("There is already a size of this name."),
    },
    {
      name: `sizes.${key}.stock`,
      label: keys.length > 1 ? t("Units of size {number}", { number: i + 1 }) : t("Units|stock"),
      type: count(0, MAX_STOCK),
      locked: key in created,
    },
  ];

  return { keys, setKeys, created, rows: keys.map(fieldsOf) };
}

/** @param {{form: import("../forms/form.js").Form, sizes: ReturnType<typeof useSizes>}} props */
export function Sizes({ form, sizes: { keys, setKeys, created, rows } }) {
  function add() {
    const key = newKey();
    setKeys([...keys, key]);
    requestAnimationFrame(() => document.getElementsByName(`sizes.${key}.label`)[0]?.focus());
  }

  const remove = (/** @type {string} */ key, /** @type {number} */ i) => html`<${Button} disabled=${keys.length === 1}
    aria-label=${t("Remove size {number}", { number: i + 1 })} onClick=${() => setKeys(keys.filter((other) => other !== key))}>✕<//>`;

  return html`<${Card} title=${t("Sizes and stock")}
    about=${t("Each size, such as EU 42, has its own stock. Buyers see one page with a picker.")}>
    ${keys.map(
      (key, i) => html`<div class="size" key=${key}>
        ${rows[i]?.map((field) => html`<${FieldView} form=${form} field=${field} />`)}
        ${key in created ? badge(t("Created"), "good") : remove(key, i)}
      </div>`,
    )}
    <div><${Button} look="small" onClick=${add}>${t("Add a size")}<//></div>
  <//>`;
}
