import { useState } from "preact/hooks";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { read, useLive } from "../api.js";
import { Button } from "./buttons.js";
import { loaded } from "./failure.js";
import { empty } from "./page.js";

const REFRESH_MS = 5000;

/** @typedef {import("../../lib/html.js").Children} Children */
/**
 * A heading, a function that renders a cell, and "number" or "actions" for a column that is aligned right.
 * @template T
 * @typedef {[string, (row: T) => Children, ("number" | "actions")?]} Column
 */

/** On a phone each row is a card, and CSS labels its cells from data-name. @type {<T>(columns: Column<T>[], rows: T[]) => Children} */
export const table = (columns, rows) => html`<table>
  <thead>
    <tr>${columns.map(([name, , look]) => html`<th scope="col" class=${look}><span>${name}</span></th>`)}</tr>
  </thead>
  <tbody>
    ${rows.map(
      (row) => html`<tr key=${/** @type {any} */ (row).id}>
        ${columns.map(([name, cell, look]) => html`<td class=${look} data-name=${name}><div>${cell(row)}</div></td>`)}
      </tr>`,
    )}
  </tbody>
</table>`;

/**
 * One of the API's lists, a page at a time, kept fresh.
 * @template T
 * @param {object} props
 * @param {string} props.route
 * @param {import("../../lib/api.js").Query} [props.params]
 * @param {Column<T>[]} props.columns
 * @param {string} props.emptyText Shown when it is empty.
 * @param {number} [props.latest] Show only so many.
 * @param {(page: any) => Children} [props.notice] Shown above the table.
 */
export function List({ route, params, columns, emptyText, latest, notice }) {
  const list = JSON.stringify([route, params]);
  // The cursors that led to this page, for Previous. They apply only while the route and filters stay the same.
  const [history, setHistory] = useState({ list: "", cursors: /** @type {string[]} */ ([]) });
  const hasPaged = history.list === list;
  const cursors = hasPaged ? history.cursors : [];
  const poll = useLive(() => readPage(route, { ...params, limit: latest ?? 25 }, cursors.at(-1)), [list, cursors.at(-1)], REFRESH_MS);
  const next = poll.data?.nextCursor;
  const goTo = (/** @type {string[]} */ to) => setHistory({ list, cursors: to });

  return html`
    ${loaded(poll, (page) => [notice?.(page), page.items.length ? table(columns, page.items) : empty(emptyText)])}
    ${
      !latest &&
      (next || hasPaged) &&
      html`<div class="row end">
        <${Button} look="small" aria-disabled=${!cursors.length} onClick=${() => goTo(cursors.slice(0, -1))}>${t("Previous")}<//>
        <${Button} look="small" aria-disabled=${!next} onClick=${() => next && goTo([...cursors, next])}>${t("Next")}<//>
      </div>`
    }`;
}

/**
 * Skips empty pages, which a filter can leave although more follow.
 * @type {(route: any, params: any, cursor?: string) => Promise<{items: any[], nextCursor?: string}>}
 */
async function readPage(route, params, cursor) {
  /** @type {any} */
  const page = await read(route, { ...params, cursor });
  return page.items.length || !page.nextCursor ? page : readPage(route, params, page.nextCursor);
}
