import { config } from "./config.js";
import { locale, t } from "./i18n.js";

const money = new Intl.NumberFormat(locale, {
  style: "currency",
  currency: config.currency,
  minimumFractionDigits: config.digits,
  maximumFractionDigits: config.digits,
});

/** Minor units as an exact decimal of major units: 1250 is "12.50". @param {number} minor */
export function toMajor(minor) {
  const digits = String(Math.abs(minor)).padStart(config.digits + 1, "0");
  const point = digits.length - config.digits;
  return `${minor < 0 ? "-" : ""}${digits.slice(0, point)}${config.digits ? "." : ""}${digits.slice(point)}`;
}

/** Intl formats a decimal string exactly. @param {number} minor */
export const formatMoney = (minor) => money.format(/** @type {any} */ (toMajor(minor)));

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString(locale);

/**
 * An instant with its zone's name, in the device's zone unless options has a timeZone.
 * @param {string | number} instant
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export const formatTime = (instant, options) =>
  new Date(instant).toLocaleString(locale, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
    ...options,
  });

/** Rounds up, so that a countdown shows zero only when the time has come. @param {number} ms */
export function splitDuration(ms) {
  const all = Math.max(0, Math.ceil(ms / 1000));
  return {
    days: Math.floor(all / 86400),
    hours: Math.floor(all / 3600) % 24,
    minutes: Math.floor(all / 60) % 60,
    seconds: all % 60,
  };
}

/** As "4:05", "1:04:05" or "2 d 1 h". @param {number} ms */
export function formatDuration(ms) {
  const { days, hours, minutes, seconds } = splitDuration(ms);
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  if (days) return t("{days} d {hours} h", { days, hours });
  return hours ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}
