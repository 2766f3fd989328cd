import { queryString } from "../../lib/api.js";
import { withFormValues, withValue } from "../../lib/events.js";
import { html } from "../../lib/html.js";
import { navigate, useRoute } from "../../lib/router.js";
import { Button } from "./buttons.js";

/** Filters live in the address, so that a reload or a shared link shows the same list. */
export function useFilters() {
  const { path, query } = useRoute();
  const filters = Object.fromEntries(query);
  const set = (/** @type {import("../../lib/api.js").Query} */ changes) =>
    navigate(`#${path}${queryString({ ...filters, ...changes })}`, { replace: true });
  return { filters, set };
}

/** @param {{label: string, value?: string, names: [string, string][], choose: (value: string) => void}} props */
export const Select = ({ label, value = "", names, choose }) => html`<label class="field">
  <span class="label">${label}</span>
  <select value=${value} onChange=${withValue(choose)}>
    ${names.map(([option, name]) => html`<option value=${option}>${name}</option>`)}
  </select>
</label>`;

/** @param {{label: string, button: string, value?: string, find: (text: string) => void}} props */
export function SearchBox({ label, button, value = "", find }) {
  const onSubmit = withFormValues(({ text }) => find(text.trim()));
  // Emptying the box ends the search at once.
  const onInput = withValue((text) => value && !text && find(""));
  return html`<form class="finder" onSubmit=${onSubmit}>
    <label class="field">
      <span class="label">${label}</span>
      <input type="search" name="text" autocomplete="off" defaultValue=${value} onInput=${onInput} />
    </label>
    <${Button} type="submit">${button}<//>
  </form>`;
}
