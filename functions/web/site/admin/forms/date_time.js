import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { InputError } from "../../lib/parse.js";
import { formatInZone, zone } from "../time_zone.js";
import { instantsOf, wallClock } from "../wall_clock.js";
import { input } from "./field_types.js";

/**
 * A draft is a local time in the console's zone. When clocks go back and a time comes twice, "|0" or "|1" after it says which.
 * @param {string} draft
 */
function readDraft(draft) {
  const [wall = "", choice] = draft.split("|");
  const inRange = /^(19[7-9]\d|2\d{3})-/.test(wall);
  return { wall, choice, inRange, instants: inRange ? instantsOf(wall, zone()) : [] };
}

/** @param {string | number} value */
const describe = (value) => formatInZone(value, { weekday: "short", timeZoneName: "shortOffset" });

/** A time, typed in the console's zone. @type {import("./field_types.js").FieldType} */
export const dateTime = {
  describe,
  echo: () => true,

  format(value) {
    const at = Date.parse(value);
    const wall = wallClock(at, zone()).replace(/:00$/, "");
    const [, second] = instantsOf(wall, zone());
    return second === undefined ? wall : `${wall}|${at < second ? 0 : 1}`;
  },

  parse(draft) {
    const { wall, choice, inRange, instants } = readDraft(draft);
    const time = wall.slice(11, 16);
    if (!inRange) throw new InputError(t("Enter a year from 1970 to 2999."));
    if (instants.length === 0) {
      throw new InputError(
        t("{time} does not exist on that day in {zone}: the clocks go forward past it. Choose an earlier or a later time.", {
          time,
          zone: zone(),
        }),
      );
    }
    const chosen = instants[instants.length === 1 ? 0 : Number(choice)];
    if (chosen !== undefined) return new Date(chosen).toISOString();
    throw new InputError(
      t("{time} comes twice on that day in {zone}, as the clocks go back. Choose the first or the second.", { time, zone: zone() }),
    );
  },

  control({ draft, set, attributes }) {
    const { wall, choice, instants } = readDraft(draft);
    const option = (/** @type {number} */ at, /** @type {number} */ which) => html`<label class="check">
      <input type="radio" name=${`${attributes.id}-which`} disabled=${attributes.disabled}
        checked=${choice === String(which)} onChange=${() => set(`${wall}|${which}`)} />
      ${which ? t("The second") : t("The first")} (${describe(at)})
    </label>`;
    return [input({ draft: wall, set, attributes }, "input", { type: "datetime-local" }), instants.length > 1 && instants.map(option)];
  },
};
