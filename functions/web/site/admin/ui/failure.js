import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Button } from "./buttons.js";

/** @typedef {import("../../lib/api.js").Problem} Problem */

// These say it all.
/** @type {Record<string, string>} */
const sentences = {
  offline: t("The server did not answer. Check your connection and try again.", "服务器没有响应。请检查网络后重试。"),
  unavailable: t("The system is busy or partly down. Try again in a moment.", "系统繁忙或部分不可用，请稍后重试。"),
  not_in_force: t(
    "Saved, but not yet in force: buyers can still buy as before, because part of the system does not answer. Send it again until it is confirmed.",
    "已保存，但尚未生效：部分系统没有响应，买家仍可按原设置购买。请重新提交，直到确认生效。",
  ),
  rate_limited: t("There have been too many requests. Try again in a moment.", "请求过于频繁，请稍后重试。"),
  forbidden: t("Your token does not allow this.", "你的令牌无权执行此操作。"),
  not_found: t("This does not exist, or it has been deleted.", "该内容不存在或已被删除。"),
  idempotency_mismatch: t(
    "An earlier try went through, with other values, so this one was not made. Check what it did before you try again.",
    "之前的一次尝试已经生效，且数值不同，因此本次未执行。请先核对结果再重试。",
  ),
};

// The server names the cause of these, in English.
/** @type {Record<string, string>} */
const openings = {
  already_exists: t("This exists already:", "该内容已存在："),
  insufficient_stock: t("Orders hold those units:", "这些库存已被订单占用："),
  internal: t(
    "This failed. If it was a change, check whether it was made. The cause:",
    "服务器出错，重试无法解决。如果这是一次修改，请核对它是否已生效。原因：",
  ),
  limit_reached: t("The limit is reached:", "已达到上限："),
  wrong_state: t("This cannot be done now:", "当前状态下无法执行："),
};

/** @param {{problem?: Problem, retry?: () => void}} props */
export function Failure({ problem, retry }) {
  if (!problem) return null;
  const text =
    sentences[problem.reason ?? ""] ??
    sentences[problem.code] ??
    html`${openings[problem.code] ?? t("This was refused:", "请求被拒绝：")} <span lang="en">${problem.detail}.</span>`;
  return html`<div class="notice bad row between" role="alert">
    <span>${text}</span>
    ${retry && problem.retryable && html`<${Button} look="small" onClick=${retry}>${t("Try again", "重试")}<//>`}
  </div>`;
}

/**
 * Shows a poll's value, its failure, both when the value is stale, or that it is loading.
 * @template T
 * @param {{data: T | undefined, error: Problem | undefined, refresh: () => void}} poll
 * @param {(data: T) => import("../../lib/html.js").Children} view
 */
export const loaded = ({ data, error, refresh }, view) => [
  html`<${Failure} problem=${error} retry=${refresh} />`,
  data !== undefined
    ? view(data)
    : !error && html`<div class="loading"><span class="visually-hidden">${t("Loading", "加载中")}</span></div>`,
];
