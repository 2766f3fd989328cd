import { useEffect, useState } from "preact/hooks";
import { roughOffset } from "./api.js";

// The page never asks for the time, since a crowd's asking could not be cached. It reads the time
// that is written in the replies that it gets anyway. Such a time is always in the past, by however
// long the reply lay in a cache and travelled, so the reply that gives the latest time is the best.
// The clock is therefore never ahead, and the button never comes on before the sale has started.

// A device's clock drifts, so old readings are dropped.
const READING_LIFETIME_MS = 5 * 60_000;

/**
 * Each offset is a server's time less performance.now(), which no setting of the device moves.
 * They run from the oldest and best to the newest.
 * @type {{at: number, offset: number}[]}
 */
let readings = [];
let lastRoughOffset = Number.NaN;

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
  if (roughOffset !== lastRoughOffset) addReading(roughOffset);
  lastRoughOffset = roughOffset;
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
