import { withValue } from "./events.js";
import { html } from "./html.js";
import { language, languages, setLanguage, t } from "./i18n.js";

/** With two languages it is a button that names the other one, and with more a menu. @param {{look: string}} props */
export function LanguageSwitch({ look }) {
  const others = languages.filter((other) => other !== language);
  if (others.length === 0) return null;
  if (others.length === 1) {
    const [{ tag, name }] = others;
    return html`<button type="button" class=${look} lang=${tag} onClick=${() => setLanguage(tag)}>${name}</button>`;
  }
  return html`<select class="languages" aria-label=${t("Language")} value=${language.tag} onChange=${withValue(setLanguage)}>
    ${languages.map(({ tag, name }) => html`<option value=${tag} lang=${tag}>${name}</option>`)}
  </select>`;
}
