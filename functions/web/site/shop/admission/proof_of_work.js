const BATCH = 500;

/**
 * Solves an ALTCHA challenge: finds the number whose SHA-256 hash, after the salt, is the challenge.
 * @param {Api.Challenge} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the number, or "" if there is none or the signal came first
 */
export async function solve({ challenge = "", salt = "", maxNumber = 0 }, signal) {
  const wanted = (challenge.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
  const encoder = new TextEncoder();
  for (let from = 0; from <= maxNumber && !signal.aborted; from += BATCH) {
    const batch = Array.from({ length: BATCH }, (_, i) => crypto.subtle.digest("SHA-256", encoder.encode(salt + (from + i))));
    const found = (await Promise.all(batch)).findIndex((hash) => new Uint8Array(hash).every((byte, i) => byte === wanted[i]));
    if (found >= 0) return String(from + found);
    // Let the page draw between batches. A message does that; setTimeout would be throttled in a hidden tab.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  }
  return "";
}
