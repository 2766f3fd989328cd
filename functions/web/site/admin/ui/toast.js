import { useEffect, useState } from "preact/hooks";
import { html } from "../../lib/html.js";

const SHOWN_MS = 6000;

/** Shows a short message, such as "Saved.", for a few seconds. @type {(text: string) => void} */
export let toast = () => {};

export function Toasts() {
  const [message, setMessage] = useState(/** @type {{text: string} | null} */ (null));
  toast = (text) => setMessage({ text });
  useEffect(() => {
    const timer = setTimeout(() => setMessage(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);
  return html`<div class="toasts" role="status">${message && html`<p>${message.text}</p>`}</div>`;
}
