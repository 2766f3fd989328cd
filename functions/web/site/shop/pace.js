// The server sets how often pages read, in each sale. A crowd that is already here follows a change.

const DEFAULT_POLL_SECONDS = 2;
const QUIET_FACTOR = 5;
const HIDDEN_MS = 10_000;

/** @typedef {{pollSeconds?: number} | undefined} Paced */

/** The time between reads of a sale that may change at any moment. @param {Paced} sale */
export const liveMs = (sale) => 1000 * (sale?.pollSeconds ?? DEFAULT_POLL_SECONDS);

/** The time between reads of a sale that is over or far off. @param {Paced} sale */
export const quietMs = (sale) => QUIET_FACTOR * liveMs(sale);

/** The time between reads of the list of sales. @param {Paced[]} sales */
export const listMs = (sales) => quietMs(sales[0]);

/** The time between reads in a hidden tab that waits for its turn. @param {Paced} sale */
export const hiddenMs = (sale) => Math.max(HIDDEN_MS, liveMs(sale));
