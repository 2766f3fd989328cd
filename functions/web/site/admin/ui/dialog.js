import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { newKey } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { dateTime } from "../forms/date_time.js";
import { Fields } from "../forms/fields.js";
import { useForm } from "../forms/form.js";
import { useSubmit } from "../forms/submit.js";
import { ZonePicker } from "../time_zone.js";
import { Button, ChangeButton } from "./buttons.js";
import { Failure } from "./failure.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} DialogOptions
 * @property {string} title
 * @property {import("../../lib/html.js").Children} [text]
 * @property {import("../forms/form.js").Field[]} [fields]
 * @property {object} [base] The fields' first values.
 * @property {string | ((currentValue: (name: string) => any) => string)} button Its label says what will happen.
 * @property {boolean} [danger]
 * @property {{isUnanswered: () => boolean}} [request] The idempotentPost that onConfirm sends, if any.
 * @property {(values: any, key: string) => Promise<unknown>} [onConfirm] Without it, the dialog only informs.
 * @property {string} [successText] Shown in a toast afterwards.
 */

/** Opens a dialog. Its text does not change when the page behind it reloads its data. @type {(options: DialogOptions) => void} */
export let openDialog = () => {};

export function DialogHost() {
  const [open, setOpen] = useState(/** @type {{options: DialogOptions, key: string} | null} */ (null));
  openDialog = (options) => setOpen({ options, key: newKey() });
  // Confirming one dialog may have opened the next, which must stay open.
  const close = () => setOpen((current) => (current === open ? null : current));
  return open && html`<${Dialog} key=${open.key} idempotencyKey=${open.key} options=${open.options} close=${close} />`;
}

/** @param {{options: DialogOptions, idempotencyKey: string, close: () => void}} props */
function Dialog({ options, idempotencyKey, close }) {
  const { title, text, fields = [], base = {}, button, danger, request, onConfirm, successText } = options;
  const form = useForm(fields, base);
  const submit = useSubmit(form, async ({ values }) => {
    await onConfirm?.(values, idempotencyKey);
    if (successText) toast(successText);
    close();
  });
  const element = useModal();
  // Closing in mid-call would hide a failure.
  const onCancel = (/** @type {Event} */ event) => submit.busy && event.preventDefault();
  // An Enter that is still held down from opening the dialog must not confirm it.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.key === "Enter" && event.preventDefault();
  const mayHaveGoneThrough = !submit.busy && request?.isUnanswered();

  return html`<dialog ref=${element} aria-labelledby="question" onCancel=${onCancel} onClose=${close} onKeyDown=${onKeyDown}>
    <form class="stack" ...${submit.attributes}>
      <h2 id="question">${title}</h2>
      ${text && html`<div>${text}</div>`}
      ${fields.length > 0 && html`<${Fields} form=${form} fields=${fields} />`}
      ${fields.some((field) => field.type === dateTime) && html`<${ZonePicker} />`}
      <${Failure} problem=${submit.problem} />
      ${
        mayHaveGoneThrough &&
        html`<p class="notice warn">${t("The last try got no answer, so it may have gone through. It is safe to send it again: it will count only once.")}</p>`
      }
      <div class="row end">
        ${onConfirm && html`<${Button} disabled=${submit.busy} onClick=${close}>${t("Back")}<//>`}
        <${ChangeButton} type="submit" look=${danger ? "primary danger" : "primary"} busy=${submit.busy}>
          ${typeof button === "string" ? button : button(form.currentValue)}
        <//>
      </div>
    </form>
  </dialog>`;
}

/** Opens a dialog, and afterwards returns the focus to where it was, or else to the heading. */
function useModal() {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (!document.activeElement?.closest("main")) document.querySelector("h1")?.focus();
    };
  }, []);
  return element;
}
