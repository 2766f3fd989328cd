import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const notices = {
  read: t("Your token is read-only: you can look, but not change anything."),
  support: t("Your role is support: you can look at everything, and correct, extend, cancel and refund orders, and block buyers."),
  warehouse: t("Your role is warehouse: you can list, export and fulfil orders."),
};

/** Says what an admin who is not the owner can do. @param {{session: import("../lib/session.js").Session}} props */
export function RoleNotice({ session }) {
  const sentences = session.roles.flatMap((role) => notices[role] ?? []);
  if (sentences.length === 0) return null;
  if (!session.readOnly) sentences.push(t("Anything else is refused."));
  return html`<p class="notice info">${sentences.join(" ")}</p>`;
}
