const DAY_MS = 86_400_000;

/**
 * What a zone's clocks show at an instant, as "2027-03-01T09:00:00".
 * @param {number} instant
 * @param {string} timeZone
 */
export const wallClock = (instant, timeZone) => new Date(instant).toLocaleString("sv-SE", { timeZone }).replace(" ", "T");

/**
 * The instants at which a zone's clocks show a time, earliest first: none in the hour that they
 * skip, and two in the hour that they repeat.
 * @param {string} wall such as "2027-03-01T09:00"
 * @param {string} zone
 */
export function instantsOf(wall, zone) {
  const asUTC = Date.parse(`${wall}Z`);
  const offsetAt = (/** @type {number} */ instant) => Date.parse(`${wallClock(instant, zone)}Z`) - instant;
  const candidates = new Set([asUTC - offsetAt(asUTC - DAY_MS), asUTC - offsetAt(asUTC + DAY_MS)]);
  return [...candidates].filter((instant) => instant + offsetAt(instant) === asUTC).sort((a, b) => a - b);
}
