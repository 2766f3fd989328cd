import { useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { InputError } from "../../lib/parse.js";

/**
 * @typedef {object} Field
 * @property {string} name The value's path in the API's JSON, such as "rateLimits.perSale".
 * @property {string} label
 * @property {import("./field_types.js").FieldType} type
 * @property {string} [hint]
 * @property {boolean} [optional]
 * @property {boolean} [locked]
 * @property {boolean} [wide]
 * @property {(draftOf: (name: string) => string) => boolean} [when] Whether the field applies.
 * @property {(value: any, values: any) => string | false} [validate] Returns an error that depends on other fields.
 *
 * @typedef {ReturnType<typeof useForm>} Form
 */

/** @type {(record: any, name: string) => any} */
export const valueAt = (record, name) => name.split(".").reduce((part, key) => part?.[key], record);

/** @type {(record: any, name: string, value: unknown) => void} */
function setAt(record, name, value) {
  const [key = "", ...rest] = name.split(".");
  record[key] = rest.length ? (record[key] ?? {}) : value;
  if (rest.length) setAt(record[key], rest.join("."), value);
}

/** @type {(field: Field, record: object) => string} */
export function formatField(field, record) {
  const value = valueAt(record, field.name);
  return value === undefined ? "" : field.type.format(value);
}

/**
 * A form's state is only what was typed. An untouched field takes its value straight from the base record,
 * so it updates when the record does, and loses no precision by being formatted and parsed.
 * @param {Field[]} fields
 * @param {object} base
 */
export function useForm(fields, base) {
  const [typed, setTyped] = useState(/** @type {Record<string, string | undefined>} */ ({}));
  const [errors, setErrors] = useState(/** @type {Record<string, string>} */ ({}));

  const named = (/** @type {string} */ name) => /** @type {Field} */ (fields.find((field) => field.name === name));
  const draftOf = (/** @type {string} */ name) => typed[name] ?? formatField(named(name), base);
  const active = fields.filter((field) => field.when?.(draftOf) ?? true);

  /** @param {Field} field */
  function parse(field) {
    const draft = draftOf(field.name);
    if (draft.trim()) return typed[field.name] === undefined ? valueAt(base, field.name) : field.type.parse(draft);
    if (field.optional || field.type.layout) return field.type.blank;
    throw new InputError(t("Fill this in."));
  }

  return {
    active,
    errors,
    draftOf,

    /** @type {(name: string, draft: string) => void} */
    set(name, draft) {
      setTyped((old) => ({ ...old, [name]: draft === formatField(named(name), base) ? undefined : draft }));
      setErrors((old) => ({ ...old, [name]: "" }));
    },

    /** A field's value so far, or undefined. @type {(name: string) => any} */
    currentValue(name) {
      try {
        return parse(named(name));
      } catch {
        return undefined;
      }
    },

    /**
     * Returns all values and those that differ from the base, or marks the invalid fields and returns null.
     * @param {HTMLFormElement} element
     * @returns {{values: any, changes: any} | null}
     */
    read(element) {
      const [values, changes] = [{}, {}];
      /** @type {Record<string, string>} */
      const found = {};
      for (const field of active) {
        try {
          // A half-typed date has no value, and must not pass for an empty one.
          if (/** @type {any} */ (element.elements.namedItem(field.name))?.validity?.badInput) {
            throw new InputError(t("Complete the date and time."));
          }
          const value = parse(field);
          setAt(values, field.name, value);
          if (value !== undefined && field.type.format(value) !== formatField(field, base)) setAt(changes, field.name, value);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          found[field.name] = error.message;
        }
      }
      for (const field of active) found[field.name] ||= field.validate?.(valueAt(values, field.name), values) || "";
      setErrors(found);
      return Object.values(found).some(Boolean) ? null : { values, changes };
    },

    /** Puts the server's error beside the field that it names, if it names one. @param {unknown} problem */
    showServerError(problem) {
      if (!(problem instanceof Problem) || problem.code !== "invalid") return false;
      const field = active.find(({ name }) => problem.detail.split(/[ :]/, 1)[0] === name);
      if (field) setErrors({ [field.name]: field.label + problem.detail.slice(field.name.length) });
      return field !== undefined;
    },
  };
}
