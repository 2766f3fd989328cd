import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { dateTime } from "../forms/date_time.js";
import { checkbox, count, minutes, money, oneOf, someOf, text, webAddress } from "../forms/field_types.js";
import { Fields } from "../forms/fields.js";
import { methods } from "../orders/status.js";
import { ZonePicker } from "../time_zone.js";
import { Card } from "../ui/page.js";

/** @typedef {import("../forms/form.js").Field} Field */

export const MAX_STOCK = 10_000_000;
const MAX_RATE = 1_000_000;
const DAY_SECONDS = 86_400;

/** @type {Record<string, string>} */
export const challenges = {
  none: t("None"),
  work: t("Proof of work (needs no effort)"),
  image: t("Characters in a picture"),
  math: t("A sum"),
  slider: t("A slider puzzle"),
};

/** @type {Record<string, string>} */
export const admissions = { race: t("First come, first served"), queue: t("A line, called in turns") };

/** @type {NonNullable<Field["when"]>} */
const inLine = (draftOf) => draftOf("admission") === "queue";
/** @type {NonNullable<Field["when"]>} */
const withPasses = (draftOf) => inLine(draftOf) || draftOf("challenge") !== "none";

/**
 * A sale's fields, grouped by card. The server has defaults for a new one.
 * @param {{isNew: boolean, started?: boolean}} sale
 * @satisfies {(sale: any) => Record<string, Field[]>}
 */
export const settingsOf = ({ isNew, started }) => ({
  offer: [
    { name: "name", label: t("Name"), type: text(), wide: true },
    {
      name: "price",
      label: t("Sale price"),
      type: money(),
      locked: started,
      hint: t("With tax. Fixed once the sale starts."),
    },
    { name: "listPrice", label: t("Usual price"), type: money(), hint: t("Shown for comparison") },
    { name: "shippingFee", label: t("Shipping fee"), type: money(), hint: t("For each order") },
    {
      name: "limitPerBuyer",
      label: t("Limit for each buyer"),
      type: count(1, MAX_STOCK),
      hint: t("Over all sizes"),
    },
  ],
  schedule: [
    { name: "startsAt", label: t("Starts|form"), type: dateTime },
    {
      name: "endsAt",
      label: t("Ends|form"),
      type: dateTime,
      validate: (end, { startsAt }) => Date.parse(end) <= Date.parse(startsAt) && t("The end must be after the start."),
    },
  ],
  admission: [
    { name: "admission", label: t("Who gets to buy"), type: oneOf(admissions) },
    { name: "challenge", label: t("Challenge"), type: oneOf(challenges) },
    {
      name: "passesFrom",
      label: t("Doors open"),
      type: dateTime,
      optional: isNew,
      when: withPasses,
      hint: t("By default 30 minutes before the start"),
    },
    {
      name: "entriesCloseAt",
      label: t("The draw closes"),
      type: dateTime,
      optional: isNew,
      when: inLine,
      hint: t("By default at the start. Latecomers join the back."),
    },
    { name: "turnSeconds", label: t("Seconds in a turn"), type: count(1, DAY_SECONDS), when: inLine },
    {
      name: "autoBlock",
      label: t("Block strong suspects automatically"),
      type: checkbox,
      when: withPasses,
      hint: t("Take care: a campus or an office shares one address."),
    },
  ],
  more: [
    {
      name: "paymentWindowSeconds",
      label: t("Minutes to pay"),
      type: minutes(7 * DAY_SECONDS),
      hint: t("Or minutes and seconds, as 1:30"),
    },
    { name: "checkoutUrl", label: t("Your own checkout's address"), type: webAddress, optional: true },
    {
      name: "paymentMethods",
      label: t("Ways to pay"),
      type: someOf(methods),
      hint: t("With none ticked, all that are set up."),
    },
    ...Object.entries({
      perBuyer: t("Tries a second, for a buyer"),
      perBuyerMinute: t("Tries a minute, for a buyer"),
      perAddress: t("Tries a second, for an address"),
      perSale: t("Tries a second, for the sale"),
    }).map(([name, label]) => ({
      name: `rateLimits.${name}`,
      label,
      type: count(0, 60 * MAX_RATE),
      hint: t("0 is no limit"),
    })),
    {
      name: "listed",
      label: t("List in the storefront"),
      type: checkbox,
      hint: t("An unlisted sale is reached by its link."),
    },
  ],
});

/** The cards that creating and editing share. @param {{form: import("../forms/form.js").Form, settings: Record<string, Field[]>}} props */
export const SettingCards = ({ form, settings }) => html`
  <${Card} title=${t("Schedule")}><${Fields} form=${form} fields=${settings.schedule}><${ZonePicker} /><//><//>
  <${Card} title=${t("Admission|heading")}><${Fields} form=${form} fields=${settings.admission} /><//>
  <details class="card">
    <summary>${t("Payment, rate limits and visibility")}</summary>
    <${Fields} form=${form} fields=${settings.more} />
  </details>`;
