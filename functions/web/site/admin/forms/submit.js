import { useTask } from "../ui/task.js";

/**
 * Checks a form and sends it. The first invalid field, found here or by the server, takes the focus.
 * @param {import("./form.js").Form} form
 * @param {(read: {values: any, changes: any}) => Promise<unknown>} send
 */
export function useSubmit(form, send) {
  const task = useTask();

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onSubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    await task.run(async () => {
      const read = form.read(element);
      try {
        if (read) await send(read);
      } catch (problem) {
        if (!form.showServerError(problem)) throw problem;
      }
    });
    requestAnimationFrame(() => {
      const invalid = /** @type {HTMLElement | null} */ (element.querySelector('[aria-invalid="true"]'));
      invalid?.closest("details")?.setAttribute("open", "");
      invalid?.focus();
    });
  }

  return { ...task, attributes: { onSubmit, noValidate: true } };
}
