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
 * A heading, a cell, and "number" or "actions" for those that sit on the right.
 * @template T
 * @typedef {[string, (row: T) => Children, ("number" | "actions")?]} Column
 */

/** On a phone each row is a card, whose cells show data-name. @type {<T>(columns: Column<T>[], rows: T[]) => Children} */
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
 * @param {string} props.path
 * @param {import("../api.js").Query} [props.query]
 * @param {Column<T>[]} props.columns
 * @param {string} props.none Said when it is empty.
 * @param {number} [props.latest] Show only so many.
 * @param {(page: any) => Children} [props.remark]
 */
export function List({ path, query, columns, none, latest, remark }) {
  const list = JSON.stringify([path, query]);
  const [trail, setTrail] = useState({ list: "", cursors: /** @type {string[]} */ ([]) });
  const turned = trail.list === list;
  const cursors = turned ? trail.cursors : [];
  const poll = useLive(() => readPage(path, { ...query, limit: latest ?? 25 }, cursors.at(-1)), [list, cursors.at(-1)], REFRESH_MS);
  const next = poll.data?.nextCursor;
  const turn = (/** @type {string[]} */ to) => setTrail({ list, cursors: to });

  return html`
    ${loaded(poll, (page) => [remark?.(page), page.items.length ? table(columns, page.items) : empty(none)])}
    ${
      !latest &&
      (next || turned) &&
      html`<div class="row end">
        <${Button} look="small" aria-disabled=${!cursors.length} onClick=${() => turn(cursors.slice(0, -1))}>${t("Previous")}<//>
        <${Button} look="small" aria-disabled=${!next} onClick=${() => next && turn([...cursors, next])}>${t("Next")}<//>
      </div>`
    }`;
}

/**
 * A filter can leave a page empty although more follow.
 * @param {string} path
 * @param {import("../api.js").Query} query
 * @param {string | undefined} cursor
 * @returns {Promise<Admin.Page<any>>}
 */
async function readPage(path, query, cursor) {
  const page = await read(path, { ...query, cursor });
  return page.items.length || !page.nextCursor ? page : readPage(path, query, page.nextCursor);
}
