import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { newKey } from "../../lib/api.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { unanswered } from "../api.js";
import { Fields } from "../forms/fields.js";
import { useForm } from "../forms/form.js";
import { instant } from "../forms/instant.js";
import { useSubmit } from "../forms/submit.js";
import { ZonePicker } from "../zone.js";
import { Button, Change } from "./buttons.js";
import { Failure } from "./failure.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {import("../../lib/html.js").Children} [text]
 * @property {import("../forms/form.js").Field[]} [fields]
 * @property {object} [base] The fields' first values.
 * @property {string | ((peek: (name: string) => any) => string)} yes The button, which says what will happen.
 * @property {boolean} [danger]
 * @property {string} [moves] The path that `act` passes to `move`.
 * @property {(values: any, key: string) => Promise<unknown>} [act] Without it, the dialog only informs.
 * @property {string} [done] Said afterwards.
 */

/** Asks before acting. The question stays as it was put, whatever the page loads meanwhile. @type {(question: Question) => void} */
export let ask = () => {};

export function Questions() {
  const [open, setOpen] = useState(/** @type {{question: Question, key: string} | null} */ (null));
  ask = (question) => setOpen({ question, key: newKey() });
  // The answer to one question may have opened the next.
  const close = () => setOpen((current) => (current === open ? null : current));
  return open && html`<${Dialog} key=${open.key} idempotencyKey=${open.key} question=${open.question} close=${close} />`;
}

/** @param {{question: Question, idempotencyKey: string, close: () => void}} props */
function Dialog({ question, idempotencyKey, close }) {
  const { title, text, fields = [], base = {}, yes, danger, moves, act, done } = question;
  const form = useForm(fields, base);
  const submit = useSubmit(form, async ({ values }) => {
    await act?.(values, idempotencyKey);
    if (done) toast(done);
    close();
  });
  const element = useModal();
  // Closing in mid-call would hide a failure.
  const onCancel = (/** @type {Event} */ event) => submit.busy && event.preventDefault();
  // An Enter that is still held down from opening the dialog is no answer to it.
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.key === "Enter" && event.preventDefault();
  const inDoubt = moves && !submit.busy && unanswered(moves);

  return html`<dialog ref=${element} aria-labelledby="question" onCancel=${onCancel} onClose=${close} onKeyDown=${onKeyDown}>
    <form class="stack" ...${submit.attributes}>
      <h2 id="question">${title}</h2>
      ${text && html`<div>${text}</div>`}
      ${fields.length > 0 && html`<${Fields} form=${form} fields=${fields} />`}
      ${fields.some((field) => field.kind === instant) && html`<${ZonePicker} />`}
      <${Failure} problem=${submit.problem} />
      ${
        inDoubt &&
        html`<p class="notice warn">${t("The last try got no answer, so it may have gone through. It is safe to send it again: it will count only once.")}</p>`
      }
      <div class="row end">
        ${act && html`<${Button} disabled=${submit.busy} onClick=${close}>${t("Back")}<//>`}
        <${Change} type="submit" look=${danger ? "primary danger" : "primary"} busy=${submit.busy}>
          ${typeof yes === "string" ? yes : yes(form.peek)}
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
