import { get } from "./api.js";
import { usePoll } from "./poll.js";

/** @typedef {{testMode: boolean, stripeMethods?: string[], topUps: boolean, minTopUp: number, maxTopUp: number}} PaymentSettings */

/** How the shop takes money. The answer is cached, so each page may ask. */
export const usePaymentSettings = () => usePoll(/** @type {() => Promise<PaymentSettings>} */ (() => get("/api/payment-settings")), []);
