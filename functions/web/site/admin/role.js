import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** @type {Record<string, string>} */
const notices = {
  read: t("Your token is read-only: you can look, but not change anything.", "你的令牌为只读：可以查看，但不能修改。"),
  support: t(
    "Your role is support: you can look at everything, and correct, extend, cancel and refund orders, and block buyers.",
    "你的角色是客服：可以查看全部内容，更正、延期、取消订单和退款，以及封禁买家。",
  ),
  warehouse: t("Your role is warehouse: you can list, export and fulfil orders.", "你的角色是仓库：可以查看、导出订单和发货。"),
};

/** Says what an admin who is not the owner can do. @param {{session: import("../lib/session.js").Session}} props */
export function RoleNotice({ session }) {
  const sentences = session.roles.flatMap((role) => notices[role] ?? []);
  if (sentences.length === 0) return null;
  if (!session.readOnly) sentences.push(t("Anything else is refused.", "其他操作会被拒绝。"));
  return html`<p class="notice info">${sentences.join(" ")}</p>`;
}
