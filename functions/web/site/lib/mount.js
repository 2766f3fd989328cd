import { h, render } from "preact";
import { syncClock } from "./clock.js";
import { language } from "./i18n.js";

const MAX_CLOCK_WAIT_MS = 1000;

/** Shows the app once the server's time is known, or is late. @param {import("preact").FunctionComponent} App */
export async function mount(App) {
  document.documentElement.lang = language;
  await Promise.race([syncClock().catch(reportError), new Promise((resolve) => setTimeout(resolve, MAX_CLOCK_WAIT_MS))]);
  render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
  document.getElementById("before-app")?.remove();
}
