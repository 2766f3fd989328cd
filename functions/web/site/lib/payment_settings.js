import { get } from "./api.js";
import { usePoll } from "./poll.js";

/** How the shop takes money. The answer is cached, so each page may ask. */
export const usePaymentSettings = () => usePoll(() => get("/api/payment-settings"), []);
