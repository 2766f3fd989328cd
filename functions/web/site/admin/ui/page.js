import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { html } from "../../lib/html.js";
import { useTitle } from "../../lib/router.js";

/** @typedef {import("../../lib/html.js").Children} Children */

/**
 * A new page's heading takes the focus, as a screen reader expects after a link.
 * @param {{title: string, back?: [string, string], badges?: Children, actions?: Children, narrow?: boolean, children: Children}} props
 */
export function Page({ title, back, badges, actions, narrow, children }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useTitle(title);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return html`<div class=${narrow ? "page narrow" : "page"}>
    <div class="page-head">
      ${back && html`<a class="back" href=${back[0]}>${back[1]}</a>`}
      <div class="row between">
        <div class="row"><h1 tabindex="-1" ref=${heading}>${title}</h1>${badges}</div>
        <div class="row">${actions}</div>
      </div>
    </div>
    ${children}
  </div>`;
}

/** @param {{title: string, about?: string, actions?: Children, children: Children}} props */
export function Card({ title, about, actions, children }) {
  const id = useId();
  return html`<section class="card" aria-labelledby=${id}>
    <div class="card-head">
      <div><h2 id=${id}>${title}</h2>${about && html`<p class="note">${about}</p>`}</div>
      ${actions && html`<div class="row">${actions}</div>`}
    </div>
    ${children}
  </section>`;
}

/** @type {(text: string) => Children} */
export const empty = (text) => html`<p class="empty">${text}</p>`;

/** The problems that an audit or a repair found, which are in English. @type {(lines: string[]) => Children} */
export const problemList = (lines) =>
  lines.length > 0 && html`<ul class="notice bad" lang="en">${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
