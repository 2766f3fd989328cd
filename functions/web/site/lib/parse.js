import { config } from "./config.js";
import { languages, t } from "./i18n.js";

/** Input that cannot be used. Its message says why, in the reader's language. */
export class InputError extends Error {}

// Digits grouped as 1,234,567 or, in India, as 12,34,567, with the same separator throughout.
const grouped = /^[1-9]\d{0,2}(?<mark>[,. '’])(\d{2,3}\k<mark>)*\d{3}$/;

/**
 * Reads a number as people write it, and returns it exactly, in units of its last decimal place:
 * with two places, "1,299.5" and "1.299,50" are both 129950.
 * @param {string} typed
 * @param {number} places
 */
export function parseNumber(typed, places) {
  // A Chinese keyboard types full-width digits and marks.
  const text = typed.normalize("NFKC").replaceAll("。", ".").trim();
  if (/^[-−(]/.test(text)) throw new InputError(t("This cannot be negative."));
  const [whole, fraction] = split(text, places);
  if (!/\d/.test(text) || !(/^\d*$/.test(whole) || grouped.test(whole))) {
    const example = places ? `1299.${"5".padEnd(places, "0")}` : "1299";
    throw new InputError(t("Enter a number, such as {example}.", { example }));
  }
  if (/[1-9]/.test(fraction.slice(places))) {
    throw new InputError(places ? t("Use at most {count} decimal places.", { count: places }) : t("Enter a whole number."));
  }
  const units = Number(whole.replace(/\D/g, "") + fraction.slice(0, places).padEnd(places, "0"));
  if (!Number.isSafeInteger(units)) throw new InputError(t("This number is too large."));
  return units;
}

/**
 * Decides whether the last mark is a decimal one, and returns the digits on each side of it.
 * @param {string} text
 * @param {number} places
 * @returns {[string, string]}
 */
function split(text, places) {
  const [, whole = "", mark = "", fraction = ""] = /^(.*)([.,])(\d*)$/.exec(text) ?? [];
  if (!mark || whole.includes(mark)) return [text, ""];
  if (fraction.length !== 3 || !/^[1-9]\d{0,2}$/.test(whole)) return [whole, fraction];
  // "1,299" or "1.299" is ambiguous. Accept a comma for thousands and a point for decimals where the other reading is unlikely.
  if (mark === "," && places < 3) return [text, ""];
  if (mark === "." && places >= 3) return [whole, fraction];
  const thousands = whole + fraction;
  throw new InputError(
    t(
      "“{text}” could mean {thousands} or about {whole}. For the first, write {thousands}; for the second, use a point and at most {count} decimal places.",
      { text, thousands, whole, count: places },
    ),
  );
}

/** @type {(locale: string, currencyDisplay: "symbol" | "narrowSymbol") => string} */
const currencySign = (locale, currencyDisplay) =>
  new Intl.NumberFormat(locale, { style: "currency", currency: config.currency, currencyDisplay })
    .formatToParts(0)
    .find((part) => part.type === "currency")?.value ?? config.currency;

const signs = [config.currency, currencySign("en", "narrowSymbol"), ...languages.map(({ tag }) => currencySign(tag, "symbol"))]
  .concat(config.currency === "CNY" ? ["元", "RMB"] : [])
  .map((sign) => sign.normalize("NFKC").toUpperCase());

/**
 * Reads an amount in major units, with or without the shop's own currency sign, as minor units.
 * @param {string} typed
 */
export function parseMoney(typed) {
  const [, before = "", number = "", after = ""] = /^([^\d.,。−(-]*)(.*?)([^\d.,。]*)$/.exec(typed.normalize("NFKC").toUpperCase()) ?? [];
  const foreign = [before.trim(), after.trim()].find((sign) => sign && !signs.includes(sign));
  const amount = parseNumber(number, config.digits);
  if (foreign) {
    throw new InputError(t("Amounts are in {currency}. Remove “{sign}”.", { currency: config.currency, sign: foreign }));
  }
  return amount;
}
