import { h, render } from "preact";
import { language } from "./i18n.js";

/** Shows the app in place of the page's own notice. @param {import("preact").FunctionComponent} App */
export function mount(App) {
  document.documentElement.lang = language.tag;
  render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
  document.getElementById("before-app")?.remove();
}
