import { stored, useStored } from "../lib/storage.js";
import { groupOf } from "./catalog.js";

/**
 * The buyer's pass, which all tabs share and a reload keeps.
 * @param {string} buyer
 * @param {Api.Sale} sale
 * @param {number} now
 * @returns {[Api.Pass | null, (pass: Api.Pass | null) => void]}
 */
export function usePass(buyer, sale, now) {
  const name = `pass.${JSON.stringify([buyer, groupOf(sale)])}`;
  const pass = useStored(name);
  return [pass && now < Date.parse(pass.expiresAt) ? pass : null, (next) => stored.set(name, next)];
}
