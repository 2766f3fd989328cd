// Each sale's reply says how often to poll, so the server can slow down pages that are already open.

const DEFAULT_POLL_SECONDS = 2;
const QUIET_FACTOR = 5;
const HIDDEN_MS = 10_000;

/** The time between reads of a sale that may change at any moment. @param {Api.Sale | undefined} sale */
export const liveMs = (sale) => 1000 * (sale?.pollSeconds ?? DEFAULT_POLL_SECONDS);

/** The time between reads of a sale that is over or far off. @param {Api.Sale | undefined} sale */
export const quietMs = (sale) => QUIET_FACTOR * liveMs(sale);

/** The time between reads of the list of sales. @param {Api.Sale[]} sales */
export const listMs = (sales) => quietMs(sales[0]);

/** The time between reads in a hidden tab that waits for its turn. @param {Api.Sale | undefined} sale */
export const hiddenMs = (sale) => Math.max(HIDDEN_MS, liveMs(sale));
