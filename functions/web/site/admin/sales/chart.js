import { useNow } from "../../lib/clock.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t, tMarkup } from "../../lib/i18n.js";
import { formatInZone } from "../time_zone.js";
import { loaded } from "../ui/failure.js";
import { table } from "../ui/table.js";
import { useHistory } from "./history.js";
import { isRunning, unitsTaken } from "./status.js";

/** @typedef {import("./history.js").Point} Point */

const MIN_SPAN_MS = 30_000;
const DAY_MS = 86_400_000;
const TABLE_ROWS = 10;
const SIDE = 100;

/** Rounds up to 2, 4, 6, 8, 10, 20 and so on, so that the axis's middle label is a whole number. @param {number} units */
function roundUp(units) {
  const step = 2 * 10 ** Math.max(0, Math.ceil(Math.log10(units)) - 1);
  return Math.max(1, Math.ceil(units / step)) * step;
}

/** @param {{sale: Admin.Sale}} props */
export function Chart({ sale }) {
  const now = useNow();
  return loaded(useHistory(sale), (points) => plot(sale, points, now));
}

/** @type {(sale: Admin.Sale, points: Point[], now: number) => import("../../lib/html.js").Children} */
function plot(sale, points, now) {
  const [first = { at: now, units: 0 }] = points;
  const last = points.at(-1) ?? first;
  const end = isRunning(sale) ? Math.max(now, last.at) : last.at;
  const span = Math.max(MIN_SPAN_MS, (end - first.at) * 1.05);
  const start = end - span;
  const top = roundUp(Math.max(...points.map(({ units }) => units)));
  const y = (/** @type {number} */ units) => (SIDE * (1 - units / top)).toFixed(2);
  const steps = points.map(({ at, units }) => `H${((SIDE * (at - start)) / span).toFixed(2)}V${y(units)}`);
  const line = `M0 ${y(first.units)}${steps.join("")}H${SIDE}`;

  const parts = span < DAY_MS ? { month: undefined, day: undefined, second: /** @type {const} */ ("2-digit") } : {};
  const time = (/** @type {number} */ at) => formatInZone(at, { year: undefined, timeZoneName: undefined, ...parts });
  const units = html`<strong>${formatCount(unitsTaken(sale))}</strong>`;
  const trend = t("Units taken went from {first} at {start} to {last} at {end}.", {
    first: first.units,
    start: time(start),
    last: last.units,
    end: time(end),
  });
  const rows = Array.from({ length: TABLE_ROWS + 1 }, (_, i) => end - (span * i) / TABLE_ROWS);

  return html`<figure class="chart">
    <figcaption>${tMarkup("{units} of {count} units taken", { units, count: sale.stock })}</figcaption>
    <div class="plot" role="img" aria-label=${trend}>
      <div class="y">${[top, top / 2, 0].map((tick) => html`<span>${formatCount(tick)}</span>`)}</div>
      <svg viewBox=${`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d=${[0, SIDE / 2, SIDE].map((level) => `M0 ${level}H${SIDE}`).join("")} />
        <path class="area" d=${`${line}V${SIDE}H0Z`} />
        <path class="line" d=${line} />
        <path class="dot" d=${`M${SIDE} ${y(last.units)}h0`} />
      </svg>
      <div class="x">${[start, start + span / 2, end].map((at) => html`<span>${time(at)}</span>`)}</div>
    </div>
    <details>
      <summary>${t("Show as a table")}</summary>
      ${table(
        [
          [t("Time"), time],
          [t("Units taken"), (at) => formatCount((points.findLast((point) => point.at <= at) ?? first).units), "number"],
        ],
        rows,
      )}
    </details>
  </figure>`;
}
