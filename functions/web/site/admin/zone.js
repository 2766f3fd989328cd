import { now } from "../lib/clock.js";
import { formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { stored } from "../lib/store.js";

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
export const inZone = (instant, options) => formatTime(instant, { timeZone: zone(), ...options });

const yearOf = (/** @type {string | number} */ instant) => new Date(instant).getUTCFullYear();

/** For tables, which have no room for the zone, or for this year's number. @param {string | number} instant */
export const briefly = (instant) => html`<time datetime=${new Date(instant).toISOString()} title=${inZone(instant, { second: "2-digit" })}>
  ${inZone(instant, { year: yearOf(instant) === yearOf(now()) ? undefined : "numeric", timeZoneName: undefined })}
</time>`;

/** @param {{label?: string}} props */
export function ZonePicker({ label = t("Time zone") }) {
  const choose = (/** @type {{currentTarget: HTMLSelectElement}} */ event) => stored.set("zone", event.currentTarget.value);
  return html`<label class="field wide">
    <span class="label">${label}</span>
    <select value=${zone()} onChange=${choose}>
      ${zones.map((name) => html`<option value=${name}>${name.replaceAll("_", " ")}</option>`)}
    </select>
  </label>`;
}
