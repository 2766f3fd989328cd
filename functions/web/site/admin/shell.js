import { config } from "../lib/config.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { LanguageSwitch } from "../lib/language_switch.js";
import { usePaymentSettings } from "../lib/payment_settings.js";
import { signOut } from "../lib/session.js";
import { RoleNotice } from "./role.js";
import { ZonePicker } from "./time_zone.js";
import { Button } from "./ui/buttons.js";

/** A route's first part, its name, and the SVG path of its icon. */
const sections = [
  ["", t("Overview"), "M3 16h14M5 13V9m5 4V4m5 9V7"],
  ["sales", t("Sales"), "M11 2 4 11h5l-1 7 8-10h-5z"],
  ["orders", t("Orders"), "M5 2h10v16l-2.5-1.5L10 18l-2.5-1.5L5 18zM8 7h4m-4 4h4"],
  ["products", t("Products"), "m10 2 7 4v8l-7 4-7-4V6zM3 6l7 4 7-4m-7 4v8"],
  ["accounts", t("Accounts"), "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M4 17c0-7 12-7 12 0"],
  ["blocks", t("Blocks"), "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M5 5l10 10"],
  ["webhooks", t("Webhooks"), "M18 3 2 9l6 3 3 6zM8 12l10-9"],
  ["upkeep", t("Upkeep"), "M2 10h4l2-6 4 12 2-6h4"],
];

export const Brand = () => html`<p class="brand">
  <img src=${config.logoUrl || new URL("../lib/icon.svg", import.meta.url)} alt="" />
  <span>${config.name}<small>${t("Console")}</small></span>
</p>`;

const TestModeNotice = () =>
  usePaymentSettings().data?.testMode &&
  html`<p class="notice warn">
    ${t("Stripe is in test mode: card payments and top-ups move no real money. Set a live key before a real sale.")}
  </p>`;

/** @param {{section: string, session: import("../lib/session.js").Session, children: import("../lib/html.js").Children}} props */
export const Shell = ({ section, session, children }) => html`<div class="shell">
  <header>
    <${Button} look="skip" onClick=${() => document.querySelector("h1")?.focus()}>${t("Skip to the page")}<//>
    <${Brand} />
    <nav aria-label=${t("Sections")}>
      ${sections.map(
        ([route, name, icon]) => html`<a href=${`#/${route}`} aria-current=${route === section ? "page" : undefined}>
          <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${icon} /></svg>${name}
        </a>`,
      )}
    </nav>
  </header>
  <main>
    <${TestModeNotice} />
    <${RoleNotice} session=${session} />
    ${children}
  </main>
  <footer>
    <${ZonePicker} label=${t("Show times in")} />
    <p class="note">${t("Signed in as {admin}", { admin: session.subject })}</p>
    <div class="row">
      <${LanguageSwitch} look="button small" />
      <${Button} look="small" onClick=${signOut}>${t("Sign out")}<//>
    </div>
  </footer>
</div>`;
