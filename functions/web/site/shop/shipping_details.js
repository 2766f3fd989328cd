import { html } from "../lib/html.js";
import { language, locale, t } from "../lib/i18n.js";

// ISO 3166-1. The browser has their names.
const countryCodes = `
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA CC CD CF CG CH CI
CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ
GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS
LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG
PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK
TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW`;

function Country() {
  const names = new Intl.DisplayNames(locale, { type: "region" });
  const countries = countryCodes
    .trim()
    .split(/\s/)
    .map((code) => ({ code, name: names.of(code) ?? code }));
  const likely = new Intl.Locale(locale).maximize().region;
  countries.sort((a, b) => a.name.localeCompare(b.name, locale));
  return html`<label>
    <span>${t("Country or region")}</span>
    <select name="country" autocomplete="shipping country" required>
      ${countries.map(({ code, name }) => html`<option value=${code} selected=${code === likely}>${name}</option>`)}
    </select>
  </label>`;
}

/** @param {{name: string, label: string, autofill: string, type?: string, optional?: boolean, wide?: boolean}} props */
const Field = ({ name, label, autofill, type = "text", optional, wide }) => html`<label class=${wide ? "wide" : ""}>
  <span>${label}${optional && html`<span class="muted">${t(" (optional)")}</span>`}</span>
  <input name=${name} type=${type} autocomplete="shipping ${autofill}" maxlength="200" required=${!optional} pattern=${optional ? undefined : ".*\\S.*"}
    onChange=${type === "email" ? cleanEmail : undefined} />
</label>`;

/**
 * A pasted address may bring invisible characters, and a Chinese keyboard types full-width ones. The server
 * accepts both, but the browser would refuse the field first, for a reason that the buyer cannot see.
 * @param {{currentTarget: HTMLInputElement}} event
 */
function cleanEmail({ currentTarget: input }) {
  const cleaned = input.value
    .normalize("NFKC")
    .replaceAll("。", ".")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .trim();
  if (cleaned !== input.value) input.value = cleaned;
}

// Made once, so that the page's ticking clock never renders over what is being typed.
const fields = html`<fieldset class="fields">
  <legend>${t("Where to send it")}</legend>
  <${Field} name="name" label=${t("Full name")} autofill="name" wide />
  <${Field} name="email" label=${t("Email")} autofill="email" type="email" optional=${language.requiredContact !== "email"} />
  <${Field} name="phone" label=${t("Phone")} autofill="tel" type="tel" optional=${language.requiredContact !== "phone"} />
  <${Field} name="line1" label=${t("Address")} autofill="address-line1" />
  <${Field} name="line2" label=${t("Apartment or floor")} autofill="address-line2" optional />
  <${Field} name="city" label=${t("City")} autofill="address-level2" />
  <${Field} name="state" label=${t("State or province")} autofill="address-level1" optional />
  <${Field} name="postalCode" label=${t("Postal code")} autofill="postal-code" optional />
  <${Country} />
</fieldset>`;

export const DetailsFields = () => fields;

/** @type {(values: Record<string, string>) => Pick<Api.Order, "contact" | "shipTo">} */
export function readDetails({ name, email, phone, line1, line2, city, state, postalCode, country }) {
  return { contact: { name, email, phone }, shipTo: { name, line1, line2, city, state, postalCode, country } };
}
