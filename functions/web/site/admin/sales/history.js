import { useRef } from "preact/hooks";
import { now } from "../../lib/clock.js";
import { usePoll } from "../../lib/poll.js";
import { read } from "../api.js";
import { unitsTaken } from "./status.js";

const ORDERS_READ = 200;
const MAX_POINTS = 2000;

/** @typedef {{at: number, units: number}} Point */

/**
 * Rebuilds the history from the newest orders. If there are more, it starts from the units that those do not account for.
 * @param {Admin.Sale} sale
 * @returns {Promise<Point[]>}
 */
async function readPast(sale) {
  const { items, nextCursor } = await read("/orders", { sale: sale.id, limit: ORDERS_READ });
  const live = items.filter(({ status }) => status === "paid" || status === "pending_payment");
  live.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
  let units = nextCursor ? Math.max(0, unitsTaken(sale) - live.reduce((sum, order) => sum + order.quantity, 0)) : 0;
  const points = [{ at: live[0] ? Date.parse(live[0].createdAt) : now(), units }];
  for (const order of live) {
    units += order.quantity;
    points.push({ at: Date.parse(order.createdAt), units });
  }
  return points;
}

/** Units taken over time: the past, and then a point for each change that the page sees. @param {Admin.Sale} sale */
export function useHistory(sale) {
  const past = usePoll(() => readPast(sale), [sale.id]);
  const seen = useRef({ sale, points: /** @type {Point[]} */ ([]) }).current;
  if (!past.data) {
    // A sale that was read before the orders came may be older than they are, so it adds no point.
    seen.sale = sale;
  } else if (seen.sale !== sale && unitsTaken(sale) !== (seen.points.at(-1) ?? past.data.at(-1))?.units) {
    seen.points = [...seen.points.slice(-MAX_POINTS), { at: now(), units: unitsTaken(sale) }];
  }
  return { ...past, data: past.data && [...past.data, ...seen.points] };
}
