import { useEffect, useRef, useState } from "preact/hooks";
import { call, get, newKey, retrying } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { usePoll } from "../lib/poll.js";
import { navigate, url } from "../lib/router.js";
import { stored, useStored } from "../lib/storage.js";
import { groupOf } from "./catalog.js";

/**
 * An attempt to buy is stored before it is sent, and keeps its idempotency key until the buyer has
 * been shown its order. So whatever interrupts it, in whichever tab, sending again is the same order.
 * @typedef {{key: string, saleId: string, quantity: number, sentAt: number, unanswered: boolean, orderId?: string}} Attempt
 * @typedef {import("../lib/api.js").Problem} Problem
 */

const TRIES = 8;
// After a reload, an unanswered attempt is sent again by itself, but only for this long: it may place an order.
const RESUME_WITHIN_MS = 2 * 60_000;
const ORDER_POLL_MS = 10_000;

const isLive = (/** @type {{status: string}} */ order) => ["queued", "pending_payment", "paid"].includes(order.status);

/**
 * @param {string} buyer
 * @param {Api.Sale} sale its sizes share one attempt, as they share one limit
 * @param {{pass?: string, onProblem: (problem: Problem) => void}} options
 */
export function useAttempt(buyer, sale, { pass, onProblem }) {
  const name = `attempt.${JSON.stringify([buyer, groupOf(sale)])}`;
  /** @type {Attempt | null} */
  const attempt = useStored(name);
  const [progress, setProgress] = useState(/** @type {{busy?: boolean, problem?: Problem}} */ ({}));
  const sending = useRef(/** @type {AbortController | null} */ (null));

  const orderId = attempt?.orderId;
  const { data: order, error } = usePoll(
    async () => (orderId ? get("/api/orders/{id}", { id: orderId }) : undefined),
    [orderId],
    (order) => (order && order.status !== "paid" && isLive(order) ? ORDER_POLL_MS : 0),
  );
  const isOver = (order && !isLive(order)) || error?.code === "not_found";

  /** @param {Attempt} sent */
  async function send(sent) {
    if (sending.current) return;
    sending.current = new AbortController();
    const { signal } = sending.current;
    stored.set(name, sent);
    setProgress({ busy: true });
    const headers = pass ? { "Sale-Pass": pass } : undefined;
    const post = () =>
      call("POST", "/api/sales/{id}/orders", { id: sent.saleId }, { body: { quantity: sent.quantity }, key: sent.key, headers });
    try {
      const { id } = await retrying(post, { tries: TRIES, signal, onWait: (problem) => setProgress({ busy: true, problem }) });
      stored.set(name, { ...sent, unanswered: false, orderId: id });
      if (!signal.aborted) navigate(url`#/orders/${id}`);
    } catch (thrown) {
      const problem = /** @type {Problem} */ (thrown);
      if (problem.isFinal) stored.set(name, { ...stored.get(name), unanswered: false });
      setProgress({ problem });
      onProblem(problem);
    }
    sending.current = null;
  }

  /** @param {number} quantity */
  function buy(quantity) {
    /** @type {Attempt | null} */
    const earlier = stored.get(name);
    if (earlier?.orderId) navigate(url`#/orders/${earlier.orderId}`);
    else if (earlier?.unanswered) send({ ...earlier, sentAt: now() });
    else send({ key: earlier?.key ?? newKey(), saleId: sale.id, quantity, sentAt: now(), unanswered: true });
  }

  const forget = () => stored.get(name)?.orderId === orderId && stored.set(name, null);

  useEffect(() => {
    if (isOver) forget();
    // The API also says "queued" for an order that was lost. After a long wait, offer to send it again, which is safe either way.
    if (attempt && order?.status === "queued" && now() - attempt.sentAt > RESUME_WITHIN_MS) {
      stored.set(name, { ...attempt, orderId: undefined, unanswered: true });
    }
  }, [isOver, order]);

  useEffect(() => {
    if (attempt?.unanswered && now() - attempt.sentAt < RESUME_WITHIN_MS) send(attempt);
    return () => sending.current?.abort();
  }, []);

  function dismiss() {
    if (!sending.current) setProgress({});
  }

  return { ...progress, attempt, order, buy, forget, dismiss };
}
