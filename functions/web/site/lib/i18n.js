import { languages } from "./languages.js";
import { stored } from "./storage.js";

export { languages };

const withoutVariant = (/** @type {string} */ tag) => tag.split("-")[0];
const scriptOf = (/** @type {string} */ tag) => new Intl.Locale(tag).maximize().script;

/** Our language for a browser's tag: "zh-TW" gets "zh-Hant" if we have it, and otherwise "zh-Hans". @param {string} wanted */
function closestLanguage(wanted) {
  const variants = languages.filter(({ tag }) => withoutVariant(tag) === withoutVariant(wanted));
  return variants.find(({ tag }) => tag === wanted) ?? variants.find(({ tag }) => scriptOf(tag) === scriptOf(wanted)) ?? variants[0];
}

/** The one that the reader has chosen, or else the browser's first that we have, or else English. */
export const language = [stored.get("language") ?? "", ...navigator.languages].map(closestLanguage).find(Boolean) ?? languages[0];

/** For dates and numbers: the reader's own variant of the language, such as "en-GB". */
export const locale = navigator.languages.find((tag) => tag.startsWith(`${withoutVariant(language.tag)}-`)) ?? language.tag;

/** Modules translate their tables of text as they load, so the page reloads. @param {string} tag */
export function setLanguage(tag) {
  stored.set("language", tag);
  location.reload();
}

/**
 * These types have tsc require one value for each placeholder of a message.
 * @template {string} M
 * @typedef {M extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholder<Rest> : never} Placeholder
 */
/**
 * @template {string} M
 * @template Value
 * @typedef {[Placeholder<M>] extends [never] ? [] : [{[Name in Placeholder<M>]: Name extends "count" ? number : Value}]} Values
 */

const pluralRules = new Intl.PluralRules(language.tag);

/** Returns the translation as a list of pieces of text and values. @type {(message: string, values?: Record<string, any>) => any[]} */
function translate(message, values = {}) {
  const entry = language.messages[message] ?? message.split("|")[0];
  const text = typeof entry === "string" ? entry : (entry[pluralRules.select(values.count)] ?? entry.other);
  const fill = (/** @type {string} */ name) => (name === "count" ? values.count.toLocaleString(locale) : values[name]);
  // The names land at the odd places. No value is named as in "{-size}", so that placeholder gives nothing.
  return text.split(/\{(-?\w+)\}/).map((piece, i) => (i % 2 ? fill(piece) : piece));
}

/**
 * Translates a message, which is its English text written out in the call: t("Pay {amount}", { amount }).
 * The value named `count` is a number, and picks the plural form. Text after a "|" is not shown: it tells
 * two meanings apart, as in "Open|button" and "Open|sale".
 * @type {<M extends string>(message: M, ...values: Values<M, string | number>) => string}
 */
export const t = (message, ...values) => translate(message, ...values).join("");

/**
 * As t, for a sentence with elements in it. Everything else stays text.
 * @type {<M extends string>(message: M, ...values: Values<M, import("./html.js").Children>) => import("./html.js").Children}
 */
export const tMarkup = (message, ...values) => translate(message, ...values);
