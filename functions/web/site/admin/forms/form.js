import { useState } from "preact/hooks";
import { Problem } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { Mistake } from "../../lib/parse.js";

/**
 * @typedef {object} Field
 * @property {string} name The value's path in the API's JSON, such as "rateLimits.perSale".
 * @property {string} label
 * @property {import("./kinds.js").Kind} kind
 * @property {string} [hint]
 * @property {boolean} [optional]
 * @property {boolean} [locked]
 * @property {boolean} [wide]
 * @property {(draftOf: (name: string) => string) => boolean} [when] Whether the field applies.
 * @property {(value: any, values: any) => string | false} [objection] What is wrong, given the other fields.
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
export function shown(field, record) {
  const value = valueAt(record, field.name);
  return value === undefined ? "" : field.kind.show(value);
}

/**
 * A form holds only what was typed. Every other field shows the base record, so it follows a new
 * base, and its value is never parsed back: an untouched time keeps its instant.
 * @param {Field[]} fields
 * @param {object} base
 */
export function useForm(fields, base) {
  const [typed, setTyped] = useState(/** @type {Record<string, string | undefined>} */ ({}));
  const [errors, setErrors] = useState(/** @type {Record<string, string>} */ ({}));

  const named = (/** @type {string} */ name) => /** @type {Field} */ (fields.find((field) => field.name === name));
  const draftOf = (/** @type {string} */ name) => typed[name] ?? shown(named(name), base);
  const active = fields.filter((field) => field.when?.(draftOf) ?? true);

  /** @param {Field} field */
  function parse(field) {
    const draft = draftOf(field.name);
    if (draft.trim()) return typed[field.name] === undefined ? valueAt(base, field.name) : field.kind.parse(draft);
    if (field.optional || field.kind.layout) return field.kind.blank;
    throw new Mistake(t("Fill this in."));
  }

  return {
    active,
    errors,
    draftOf,

    /** @type {(name: string, draft: string) => void} */
    set(name, draft) {
      setTyped((old) => ({ ...old, [name]: draft === shown(named(name), base) ? undefined : draft }));
      setErrors((old) => ({ ...old, [name]: "" }));
    },

    /** A field's value so far, or undefined. @type {(name: string) => any} */
    peek(name) {
      try {
        return parse(named(name));
      } catch {
        return undefined;
      }
    },

    /**
     * Returns all values and those that differ from the base, or marks the mistakes and returns null.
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
            throw new Mistake(t("Complete the date and time."));
          }
          const value = parse(field);
          setAt(values, field.name, value);
          if (value !== undefined && field.kind.show(value) !== shown(field, base)) setAt(changes, field.name, value);
        } catch (mistake) {
          if (!(mistake instanceof Mistake)) throw mistake;
          found[field.name] = mistake.message;
        }
      }
      for (const field of active) found[field.name] ||= field.objection?.(valueAt(values, field.name), values) || "";
      setErrors(found);
      return Object.values(found).some(Boolean) ? null : { values, changes };
    },

    /** Puts the server's refusal beside the field that it names, if it names one. @param {unknown} problem */
    blame(problem) {
      if (!(problem instanceof Problem) || problem.code !== "invalid") return false;
      const field = active.find(({ name }) => problem.detail.split(/[ :]/, 1)[0] === name);
      if (field) setErrors({ [field.name]: field.label + problem.detail.slice(field.name.length) });
      return field !== undefined;
    },
  };
}
