import { useEffect, useState } from "preact/hooks";
import { dateHeaderOffset } from "./api.js";

// The storefront never calls /api/time, because that reply cannot be cached. It takes the time from
// replies that it gets anyway. Each of those is behind by its time in caches and on the network, so the
// largest offset is the most accurate. The clock is never ahead, so the buy button never turns on early.

// A device's clock drifts, so old readings are dropped.
const READING_LIFETIME_MS = 5 * 60_000;

/**
 * Each offset is a server's time minus performance.now(), which the device's clock setting does not affect.
 * The first is the largest, and is the one in use. Newer, smaller ones take over when it expires.
 * @type {{at: number, offset: number}[]}
 */
let readings = [];
let lastDateHeaderOffset = Number.NaN;

/** @param {number} offset */
function addReading(offset) {
  if (Number.isNaN(offset)) return;
  const at = performance.now();
  readings = [...readings.filter((older) => older.offset > offset && at - older.at < READING_LIFETIME_MS), { at, offset }];
}

/** Sets the clock by a time in a reply that has just come. It is finer than the reply's Date. @param {string | undefined} time */
export const noteServerTime = (time) => addReading(Date.parse(time ?? "") - performance.now());

/** The server's time, in ms since 1970. Before the first reply it is the device's. */
export function now() {
  if (dateHeaderOffset !== lastDateHeaderOffset) addReading(dateHeaderOffset);
  lastDateHeaderOffset = dateHeaderOffset;
  return readings[0] ? readings[0].offset + performance.now() : Date.now();
}

/** The server's time. It renders again as each of the server's seconds begins. */
export function useNow() {
  const [, render] = useState({});
  useEffect(() => {
    const timer = setTimeout(() => render({}), 1005 - (now() % 1000));
    return () => clearTimeout(timer);
  });
  return now();
}
