import { html } from "./html.js";

/** @typedef {import("./html.js").Children} Children */

/** A list of names and values, without those that have no value. @type {(pairs: [string, Children][], look?: string) => Children} */
export const facts = (pairs, look = "facts") => html`<dl class=${look}>
  ${pairs.filter(([, value]) => value).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
</dl>`;

/** @type {(text: Children, tone?: string) => Children} */
export const badge = (text, tone = "") => html`<span class=${`badge ${tone}`}>${text}</span>`;

/** @type {(href: string, text: Children) => Children} */
export const link = (href, text) => html`<a href=${href}>${text}</a>`;
