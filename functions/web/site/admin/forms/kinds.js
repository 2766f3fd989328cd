import { config } from "../../lib/config.js";
import { formatCount, formatMoney, toMajor } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Mistake, parseMoney, parseNumber } from "../../lib/parse.js";

const MAX_PRICE = 100_000_000_000;

/**
 * @typedef {{draft: string, set: (draft: string) => void, attributes: Record<string, unknown>}} ControlProps
 *
 * @typedef {object} Kind How one sort of value is shown, typed and read. What is typed is a draft.
 * @property {(value: any) => string} show
 * @property {(draft: string) => unknown} parse It throws a Mistake.
 * @property {(props: ControlProps) => import("../../lib/html.js").Children} control
 * @property {(value: any) => string} [say] The value in words.
 * @property {(draft: string, value: any) => boolean} [echo] Whether to say how a draft was understood.
 * @property {unknown} [blank] The value of an optional field that is left empty.
 * @property {"check" | "group"} [layout]
 */

/** @type {(props: ControlProps, tag?: string, more?: object) => import("../../lib/html.js").Children} */
export const input = ({ draft, set, attributes }, tag = "input", more = {}) =>
  html`<${tag} value=${draft} autocomplete="off" onInput=${(/** @type {any} */ event) => set(event.currentTarget.value)} ...${more} ...${attributes} />`;

/** @type {(value: number, least: number, most: number, say: (value: number) => string) => number} */
function within(value, least, most, say) {
  if (value < least) throw new Mistake(t("Enter at least {least}.", { least: say(least) }));
  if (value > most) throw new Mistake(t("Enter at most {most}.", { most: say(most) }));
  return value;
}

/** @type {(most?: number, tag?: string) => Kind} */
export const text = (most = 200, tag = "input") => ({
  blank: "",
  show: String,
  parse(draft) {
    if ([...draft.trim()].length > most) throw new Mistake(t("Use at most {count} characters.", { count: most }));
    return draft.trim();
  },
  control: (props) => input(props, tag),
});

/** @type {Kind} */
export const address = {
  ...text(),
  parse(draft) {
    if (/^https?:\/\/\S+$/i.test(draft.trim())) return draft.trim();
    throw new Mistake(t("Enter a full address that starts with https://."));
  },
  control: (props) => input(props, "input", { inputmode: "url", placeholder: "https://" }),
};

/** @type {(least?: number, most?: number) => Kind} */
export const money = (least = 0, most = MAX_PRICE) => ({
  show: toMajor,
  say: formatMoney,
  echo: (draft, value) => draft !== toMajor(value),
  parse: (draft) => within(parseMoney(draft), least, most, formatMoney),
  control: (props) =>
    html`<span class="with-unit">${input(props, "input", { inputmode: "decimal" })}<span>${config.currency}</span></span>`,
});

/** @type {(least: number, most: number) => Kind} */
export const count = (least, most) => ({
  show: String,
  parse: (draft) => within(parseNumber(draft, 0), least, most, formatCount),
  control: (props) => input(props, "input", { inputmode: "numeric" }),
});

const showMinutes = (/** @type {number} */ seconds) =>
  `${Math.floor(seconds / 60)}${seconds % 60 ? `:${String(seconds % 60).padStart(2, "0")}` : ""}`;

/** Seconds, typed as "30" or "1:30". @type {(most: number) => Kind} */
export const minutes = (most) => ({
  show: showMinutes,
  parse(draft) {
    const [, whole = "", seconds = "0"] = /^(.*?)(?::([0-5]\d))?$/.exec(draft.normalize("NFKC").trim()) ?? [];
    return within(parseNumber(whole, 0) * 60 + Number(seconds), 1, most, showMinutes);
  },
  control: (props) => input(props),
});

/** @type {Kind} */
export const check = {
  layout: "check",
  blank: false,
  show: (value) => (value ? "on" : ""),
  say: (value) => (value ? t("on") : t("off")),
  parse: () => true,
  control: ({ draft, set, attributes }) =>
    html`<input type="checkbox" checked=${draft !== ""} onChange=${() => set(draft ? "" : "on")} ...${attributes} />`,
};

/** @type {(names: Record<string, string>) => Kind} */
export const oneOf = (names) => ({
  show: String,
  say: (value) => names[value] ?? value,
  parse: String,
  control: (props) =>
    input(props, "select", { children: Object.entries(names).map(([value, name]) => html`<option value=${value}>${name}</option>`) }),
});

/** @type {(names: Record<string, string>) => Kind} */
export const someOf = (names) => ({
  layout: "group",
  blank: [],
  show: (values) => values.toSorted().join(),
  say: (values) => values.map((/** @type {string} */ value) => names[value]).join(", "),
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
