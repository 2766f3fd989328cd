import { config } from "../../lib/config.js";
import { withValue } from "../../lib/events.js";
import { formatCount, formatMoney, toMajor } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { InputError, parseMoney, parseNumber } from "../../lib/parse.js";

const MAX_PRICE = 100_000_000_000;

/**
 * @typedef {{draft: string, set: (draft: string) => void, attributes: Record<string, unknown>}} ControlProps
 *
 * @typedef {object} FieldType How one type of value is edited. A draft is the text in the control, before it is parsed.
 * @property {(value: any) => string} format Turns a value into a draft.
 * @property {(draft: string) => unknown} parse It throws an InputError.
 * @property {(props: ControlProps) => import("../../lib/html.js").Children} control
 * @property {(value: any) => string} [describe] The value as a reader would write it.
 * @property {(draft: string, value: any) => boolean} [echo] Whether to show the described value under the control.
 * @property {unknown} [blank] The value of an optional field that is left empty.
 * @property {"check" | "group"} [layout]
 */

/** @type {(props: ControlProps, tag?: string, more?: object) => import("../../lib/html.js").Children} */
export const input = ({ draft, set, attributes }, tag = "input", more = {}) =>
  html`<${tag} value=${draft} autocomplete="off" onInput=${withValue(set)} ...${more} ...${attributes} />`;

/** @type {(value: number, least: number, most: number, describe: (value: number) => string) => number} */
function within(value, least, most, describe) {
  if (value < least) throw new InputError(t("Enter at least {least}.", { least: describe(least) }));
  if (value > most) throw new InputError(t("Enter at most {most}.", { most: describe(most) }));
  return value;
}

/** @type {(most?: number, tag?: string) => FieldType} */
export const text = (most = 200, tag = "input") => ({
  blank: "",
  format: String,
  parse(draft) {
    if ([...draft.trim()].length > most) throw new InputError(t("Use at most {count} characters.", { count: most }));
    return draft.trim();
  },
  control: (props) => input(props, tag),
});

/** @type {FieldType} */
export const webAddress = {
  ...text(),
  parse(draft) {
    if (/^https?:\/\/\S+$/i.test(draft.trim())) return draft.trim();
    throw new InputError(t("Enter a full address that starts with https://."));
  },
  control: (props) => input(props, "input", { inputmode: "url", placeholder: "https://" }),
};

/** @type {(least?: number, most?: number) => FieldType} */
export const money = (least = 0, most = MAX_PRICE) => ({
  format: toMajor,
  describe: formatMoney,
  echo: (draft, value) => draft !== toMajor(value),
  parse: (draft) => within(parseMoney(draft), least, most, formatMoney),
  control: (props) =>
    html`<span class="with-unit">${input(props, "input", { inputmode: "decimal" })}<span>${config.currency}</span></span>`,
});

/** @type {(least: number, most: number) => FieldType} */
export const count = (least, most) => ({
  format: String,
  parse: (draft) => within(parseNumber(draft, 0), least, most, formatCount),
  control: (props) => input(props, "input", { inputmode: "numeric" }),
});

const formatMinutes = (/** @type {number} */ seconds) =>
  `${Math.floor(seconds / 60)}${seconds % 60 ? `:${String(seconds % 60).padStart(2, "0")}` : ""}`;

/** Seconds, typed as "30" or "1:30". @type {(most: number) => FieldType} */
export const minutes = (most) => ({
  format: formatMinutes,
  parse(draft) {
    const [, whole = "", seconds = "0"] = /^(.*?)(?::([0-5]\d))?$/.exec(draft.normalize("NFKC").trim()) ?? [];
    return within(parseNumber(whole, 0) * 60 + Number(seconds), 1, most, formatMinutes);
  },
  control: (props) => input(props),
});

/** @type {FieldType} */
export const checkbox = {
  layout: "check",
  blank: false,
  format: (value) => (value ? "on" : ""),
  describe: (value) => (value ? t("on") : t("off")),
  parse: () => true,
  control: ({ draft, set, attributes }) =>
    html`<input type="checkbox" checked=${draft !== ""} onChange=${() => set(draft ? "" : "on")} ...${attributes} />`,
};

/** @type {(names: Record<string, string>) => FieldType} */
export const oneOf = (names) => ({
  format: String,
  describe: (value) => names[value] ?? value,
  parse: String,
  control: (props) =>
    input(props, "select", { children: Object.entries(names).map(([value, name]) => html`<option value=${value}>${name}</option>`) }),
});

/** @type {(names: Record<string, string>) => FieldType} */
export const someOf = (names) => ({
  layout: "group",
  blank: [],
  format: (values) => values.toSorted().join(),
  describe: (values) => values.map((/** @type {string} */ value) => names[value]).join(", "),
  parse: (draft) => draft.split(","),
  control({ draft, set, attributes }) {
    const chosen = draft.split(",").filter(Boolean);
    const toggle = (/** @type {string} */ value) =>
      set((chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]).sort().join());
    return Object.entries(names).map(
      ([value, name]) => html`<label class="check">
        <input type="checkbox" checked=${chosen.includes(value)} onChange=${() => toggle(value)} ...${attributes} id=${undefined} />${name}
      </label>`,
    );
  },
});
