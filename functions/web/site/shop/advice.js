import { t } from "../lib/i18n.js";

export const soldOut = t("Sold out. Every one has been bought; see our other sales.", "已售罄，全部商品均已售出。看看其他活动吧。");

export const mayReturn = t(
  "None left just now, but unpaid ones may return. Keep this page open: the button comes back if one does.",
  "暂时无货，但未付款的商品可能回到库存。请留在本页，一旦有货即可购买。",
);

/** @type {Record<string, string>} */
const byCode = {
  sold_out: t(
    "The last one went just before you. Keep this page open in case one returns.",
    "最后一件刚被抢走。请留在本页，可能会有商品回到库存。",
  ),
  insufficient_stock: t("There are fewer left than you asked for. Choose a smaller quantity.", "库存不足，请减少购买数量。"),
  limit_reached: t(
    "That would take you past the limit for one person. Unpaid orders count, so check your orders.",
    "已超出每人限购数量。未付款的订单也计算在内，请查看你的订单。",
  ),
  not_started: t("The sale has not started yet. Try again when the countdown ends.", "活动尚未开始，请在倒计时结束后再试。"),
  ended: t("This sale has ended. See our other sales.", "活动已结束，看看其他活动吧。"),
  paused: t("The shop has paused this sale. Keep this page open: it updates by itself.", "商家已暂停活动。请留在本页，恢复后会自动更新。"),
  pass_required: t("Your pass is missing or has expired. Get a new one here, then buy.", "购买资格已失效，请在本页重新获取后再购买。"),
  not_your_turn: t("It is not your turn. Keep this page open: it shows when you can buy.", "还没有轮到你。请留在本页，轮到时会提示。"),
  wrong_answer: t("That was not right, or came too late. Try this new one.", "答案不正确或已超时，请再试一次。"),
  blocked: t(
    "This account or network cannot buy here. If that seems wrong, contact the shop.",
    "该账号或网络无法购买。如有疑问，请联系商家。",
  ),
  insufficient_funds: t(
    "Your balance is too low. Pay another way, or ask the shop to add to it.",
    "余额不足。请更换支付方式，或联系商家充值。",
  ),
  wrong_state: t(
    "Things changed before that went through. Check this page, which is now up to date.",
    "状态已发生变化，请查看本页的最新信息。",
  ),
  idempotency_mismatch: t("An earlier try of yours went through. Find it in your orders.", "你之前的提交已成功，请在订单中查看。"),
  not_found: t("This is no longer there. See our other sales.", "该内容已不存在，看看其他活动吧。"),
  unauthorized: t("Your sign-in has expired. Sign in again.", "登录已过期，请重新登录。"),
  rate_limited: t("Many people are trying at once. Wait a moment, then try again.", "当前人数较多，请稍后再试。"),
  unavailable: t(
    "The shop is not answering just now. Try again in a moment; nothing is done twice.",
    "商店暂时没有响应，请稍后再试，不会重复下单或扣款。",
  ),
  internal: t(
    "The shop has a fault, and this may or may not have gone through. Check your orders, and contact the shop if it is not there.",
    "商店出现故障，本次操作可能已生效，也可能未生效。请查看你的订单；如果没有，请联系商家。",
  ),
  offline: t(
    "The connection dropped. Check it, then try again; nothing is done twice.",
    "网络连接中断。请检查网络后再试，不会重复下单或扣款。",
  ),
};

const outOfUnpaidTime = t(
  "You have kept items in this sale reserved for too long without paying, so you cannot reserve another. You can still pay for an open order.",
  "你在本次活动中多次下单未付款，累计占用时间过长，无法再下单。待付款的订单仍可付款。",
);

/** What a refusal means for the buyer, and what to do next. @param {{code: string, detail?: string, reason?: string}} problem */
export function advice({ code, detail = "", reason }) {
  if (reason === "unpaid_time") return outOfUnpaidTime;
  if (code === "invalid") return t(`Correct this and try again: ${detail}.`, `请修改后重试：${detail}。`);
  return (
    byCode[code] ??
    t("That did not work. Reload the page; if it happens again, contact the shop.", "操作未成功。请刷新页面；如仍有问题，请联系商家。")
  );
}
