import { now } from "../lib/clock.js";
import { withValue } from "../lib/events.js";
import { formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { stored } from "../lib/storage.js";

const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// Chromium still lists these under names that their cities have dropped.
/** @type {Record<string, string>} */
const renamed = {
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Europe/Kiev": "Europe/Kyiv",
};
const currentName = (/** @type {string} */ name) => renamed[name] ?? name;
const zones = [...new Set([deviceZone, "UTC", ...Intl.supportedValuesOf("timeZone")].map(currentName))].sort();

/** The zone in which the console shows and reads every time. */
export function zone() {
  const chosen = stored.get("zone");
  return zones.includes(chosen) ? chosen : currentName(deviceZone);
}

/** @type {(instant: string | number, options?: Intl.DateTimeFormatOptions) => string} */
export const formatInZone = (instant, options) => formatTime(instant, { timeZone: zone(), ...options });

/** As "9:05:30 AM UTC". @param {string | number} instant */
export const timeOfDay = (instant) => formatInZone(instant, { year: undefined, month: undefined, day: undefined, second: "2-digit" });

const yearOf = (/** @type {string | number} */ instant) => new Date(instant).getUTCFullYear();

/** For tables: it leaves out the zone, and the year if that is the current one. @param {string | number} instant */
export const shortTime = (
  instant,
) => html`<time datetime=${new Date(instant).toISOString()} title=${formatInZone(instant, { second: "2-digit" })}>
  ${formatInZone(instant, { year: yearOf(instant) === yearOf(now()) ? undefined : "numeric", timeZoneName: undefined })}
</time>`;

/** @param {{label?: string}} props */
export function ZonePicker({ label = t("Time zone") }) {
  return html`<label class="field wide">
    <span class="label">${label}</span>
    <select value=${zone()} onChange=${withValue((name) => stored.set("zone", name))}>
      ${zones.map((name) => html`<option value=${name}>${name.replaceAll("_", " ")}</option>`)}
    </select>
  </label>`;
}
