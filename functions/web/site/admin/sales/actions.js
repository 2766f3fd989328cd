import { now } from "../../lib/clock.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate, url } from "../../lib/router.js";
import { change, move } from "../api.js";
import { check, count, oneOf } from "../forms/kinds.js";
import { Change } from "../ui/buttons.js";
import { ask } from "../ui/dialog.js";
import { MAX_STOCK } from "./settings.js";
import { saleName, taken } from "./standing.js";

/**
 * Asks for a change to a sale, or to those of its sizes that it also suits. It sends no version:
 * it overwrites nothing that anyone typed, and a pause must not wait on a conflict.
 * @param {Admin.Sale} sale
 * @param {Admin.Sale[]} sizes
 * @param {() => object} patch
 * @param {import("../ui/dialog.js").Question} question
 */
function askForSizes(sale, sizes, patch, question) {
  const label = t(`All ${sizes.length} sizes, not only ${sale.label || "this one"}`, `全部 ${sizes.length} 个规格，而不只是当前规格`);
  ask({
    ...question,
    fields: sizes.length > 1 ? [{ name: "all", label, kind: check }] : [],
    base: { all: true },
    async act({ all }) {
      const body = patch();
      const results = await Promise.allSettled((all ? sizes : [sale]).map(({ id }) => change("PATCH", url`/sales/${id}`, body)));
      const problems = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
      // "Saved, but not yet in force" is true only if no size failed in another way.
      if (problems.length > 0) throw problems.find((problem) => problem.reason !== "not_in_force") ?? problems[0];
    },
  });
}

/** @typedef {(sale: Admin.Sale, sizes: Admin.Sale[]) => void} Action */

const thisInstant = () => new Date(now()).toISOString();
const hasStarted = (/** @type {Admin.Sale} */ sale) => Date.parse(sale.startsAt) <= now();
const isLive = (/** @type {Admin.Sale} */ sale) => hasStarted(sale) && now() < Date.parse(sale.endsAt);

/** @type {Action} */
const pause = (sale, sizes) =>
  askForSizes(sale, sizes, () => ({ paused: true }), {
    title: t(`Pause ${sale.name}?`, `暂停 ${sale.name}？`),
    text: t("Nobody can buy until you resume. Unpaid orders can still be paid.", "恢复之前无法下单，待付款订单仍可付款。"),
    yes: t("Pause the sale", "暂停活动"),
    done: t("Sale paused.", "活动已暂停。"),
  });

/** @type {Action} */
const resume = (sale, sizes) =>
  askForSizes(sale, sizes, () => ({ paused: false }), {
    title: t(`Resume ${sale.name}?`, `恢复 ${sale.name}？`),
    yes: t("Resume the sale", "恢复活动"),
    done: t("Sale resumed.", "活动已恢复。"),
  });

/** @type {Action} */
const start = (sale, sizes) =>
  askForSizes(
    sale,
    sizes.filter((size) => !hasStarted(size)),
    () => ({ startsAt: thisInstant() }),
    {
      title: t(`Start ${sale.name} now?`, `立即开始 ${sale.name}？`),
      text: t("The end stays as it is, and the price can no longer change.", "结束时间不变，且价格将无法再修改。"),
      yes: t("Start the sale", "开始活动"),
      done: t("Sale started.", "活动已开始。"),
    },
  );

/** @type {Action} */
const end = (sale, sizes) =>
  askForSizes(sale, sizes.filter(isLive), () => ({ endsAt: thisInstant() }), {
    title: t(`End ${sale.name} now?`, `立即结束 ${sale.name}？`),
    text: t("Nobody can buy any more. Unpaid orders can still be paid.", "结束后无法下单，待付款订单仍可付款。"),
    yes: t("End the sale", "结束活动"),
    danger: true,
    done: t("Sale ended.", "活动已结束。"),
  });

/** @type {Action} */
function restock(sale) {
  const moves = url`/sales/${sale.id}/stock`;
  const ways = { add: t("Add", "增加"), remove: t("Remove", "减少") };
  const [stock, left] = [sale.stock, sale.available].map(formatCount);
  ask({
    title: t(`Change the stock of ${saleName(sale)}`, `调整 ${saleName(sale)} 的库存`),
    text: t(`The stock is ${stock}, of which ${left} can still be bought or removed.`, `总库存 ${stock}，其中 ${left} 件可售或可减少。`),
    fields: [
      { name: "way", label: t("Change", "方式"), kind: oneOf(ways) },
      { name: "units", label: t("Units", "数量"), kind: count(1, MAX_STOCK) },
    ],
    base: { way: "add" },
    yes: (peek) => `${peek("way") === "add" ? ways.add : ways.remove} ${peek("units") ? formatCount(peek("units")) : ""}`,
    moves,
    act: ({ way, units }) => move(moves, { delta: way === "add" ? units : -units }),
    done: t("Stock changed.", "库存已调整。"),
  });
}

/** @type {Action} */
const remove = (sale) =>
  ask({
    title: t(`Delete ${saleName(sale)}?`, `删除 ${saleName(sale)}？`),
    text: sale.test
      ? t("Its unpaid orders are cancelled. This cannot be undone.", "其待付款订单将被取消。此操作无法撤销。")
      : t("Only a sale without orders can be deleted. This cannot be undone.", "只有没有订单的活动才能删除。此操作无法撤销。"),
    yes: t("Delete the sale", "删除活动"),
    danger: true,
    act: () => change("DELETE", url`/sales/${sale.id}`).then(() => navigate("#/sales")),
    done: t("Sale deleted.", "活动已删除。"),
  });

/**
 * @param {Admin.Sale} sale
 * @param {Admin.Sale[] | undefined} sizes Until they are known, "all sizes" cannot be offered.
 */
export function saleActions(sale, sizes) {
  const over = sale.phase === "ended";
  /** @type {[boolean, string, Action, string?][]} */
  const actions = [
    [sale.test || taken(sale) === 0, t("Delete", "删除"), remove, "danger"],
    [isLive(sale), t("End now", "立即结束"), end],
    [!hasStarted(sale), t("Start now", "立即开始"), start],
    [!over, sale.paused ? t("Resume", "恢复") : t("Pause", "暂停"), sale.paused ? resume : pause],
    [!over, t("Restock", "调整库存"), restock],
  ];
  return [
    actions.map(
      ([possible, name, act, look]) =>
        possible && html`<${Change} look=${look} disabled=${!sizes} onClick=${() => sizes && act(sale, sizes)}>${name}<//>`,
    ),
    html`<${Change} look="primary" href=${url`#/sales/${sale.id}/edit`}>${t("Edit", "编辑")}<//>`,
  ];
}
