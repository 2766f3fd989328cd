/** Makes a handler for a control's input or change event. @param {(value: string) => unknown} handle */
export const withValue = (handle) => (/** @type {{currentTarget: HTMLInputElement}} */ event) => handle(event.currentTarget.value);

/** Makes a handler for a form's submit event, which keeps the browser on the page. @param {(values: Record<string, string>) => unknown} handle */
export const withFormValues = (handle) => (/** @type {SubmitEvent & {currentTarget: HTMLFormElement}} */ event) => {
  event.preventDefault();
  handle(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(event.currentTarget))));
};
