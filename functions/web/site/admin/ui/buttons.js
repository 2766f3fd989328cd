import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { currentSession } from "../../lib/session.js";
import { toast } from "./toast.js";

/** @typedef {{look?: string, busy?: boolean, href?: string, disabled?: boolean, [attribute: string]: unknown}} ButtonProps */

/** A busy button is not disabled, or it would lose the focus. @param {ButtonProps} props */
export const Button = ({ look = "", busy = false, href, ...rest }) =>
  href && !rest.disabled
    ? html`<a class=${`button ${look}`} href=${href} ...${rest} />`
    : html`<button type="button" class=${`button ${look}`} aria-disabled=${busy} aria-busy=${busy} ...${rest} />`;

/** A button that changes something, and so is off for a read-only token. @param {ButtonProps} props */
export const ChangeButton = (props) => html`<${Button} ...${props} disabled=${props.disabled || currentSession()?.readOnly} />`;

/** An id or a secret, with a button that copies it. @param {{text: string}} props */
export function Copyable({ text }) {
  const copy = () => navigator.clipboard.writeText(text).then(() => toast(t("Copied.")));
  return html`<span class="copyable">
    <code>${text}</code>
    ${isSecureContext && html`<${Button} look="small" onClick=${copy}>${t("Copy")}<//>`}
  </span>`;
}
