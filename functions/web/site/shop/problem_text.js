import { t } from "../lib/i18n.js";

export const soldOut = t("Sold out. Every one has been bought; see our other sales.");

export const mayReturn = t("None left just now, but unpaid ones may return. Keep this page open: the button comes back if one does.");

/** @type {Record<string, string>} */
const byCode = {
  sold_out: t("The last one went just before you. Keep this page open in case one returns."),
  insufficient_stock: t("There are fewer left than you asked for. Choose a smaller quantity."),
  limit_reached: t("That would take you past the limit for one person. Unpaid orders count, so check your orders."),
  not_started: t("The sale has not started yet. Try again when the countdown ends."),
  ended: t("This sale has ended. See our other sales."),
  paused: t("The shop has paused this sale. Keep this page open: it updates by itself."),
  pass_required: t("Your pass is missing or has expired. Get a new one here, then buy."),
  not_your_turn: t("It is not your turn. Keep this page open: it shows when you can buy."),
  wrong_answer: t("That was not right, or came too late. Try this new one."),
  blocked: t("This account or network cannot buy here. If that seems wrong, contact the shop."),
  insufficient_funds: t("Your balance is too low. Pay another way, or ask the shop to add to it."),
  wrong_state: t("Things changed before that went through. Check this page, which is now up to date."),
  idempotency_mismatch: t("An earlier try of yours went through. Find it in your orders."),
  not_found: t("This is no longer there. See our other sales."),
  unauthorized: t("Your sign-in has expired. Sign in again."),
  rate_limited: t("Many people are trying at once. Wait a moment, then try again."),
  unavailable: t("The shop is not answering just now. Try again in a moment; nothing is done twice."),
  internal: t(
    "The shop has a fault, and this may or may not have gone through. Check your orders, and contact the shop if it is not there.",
  ),
  offline: t("The connection dropped. Check it, then try again; nothing is done twice."),
};

const outOfUnpaidTime = t(
  "You have kept items in this sale reserved for too long without paying, so you cannot reserve another. You can still pay for an open order.",
);

/** What an error from the API means for the buyer, and what to do next. @param {{code: string, detail?: string, reason?: string}} problem */
export function explainProblem({ code, detail = "", reason }) {
  if (reason === "unpaid_time") return outOfUnpaidTime;
  if (code === "invalid") return t("Correct this and try again: {detail}.", { detail });
  return byCode[code] ?? t("That did not work. Reload the page; if it happens again, contact the shop.");
}
