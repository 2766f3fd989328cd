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
  const label = sale.label
    ? t("All {count} sizes, not only {size}", { count: sizes.length, size: sale.label })
    : t("All {count} sizes, not only this one", { count: sizes.length });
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
    title: t("Pause {sale}?", { sale: sale.name }),
    text: t("Nobody can buy until you resume. Unpaid orders can still be paid."),
    yes: t("Pause the sale"),
    done: t("Sale paused."),
  });

/** @type {Action} */
const resume = (sale, sizes) =>
  askForSizes(sale, sizes, () => ({ paused: false }), {
    title: t("Resume {sale}?", { sale: sale.name }),
    yes: t("Resume the sale"),
    done: t("Sale resumed."),
  });

/** @type {Action} */
const start = (sale, sizes) =>
  askForSizes(
    sale,
    sizes.filter((size) => !hasStarted(size)),
    () => ({ startsAt: thisInstant() }),
    {
      title: t("Start {sale} now?", { sale: sale.name }),
      text: t("The end stays as it is, and the price can no longer change."),
      yes: t("Start the sale"),
      done: t("Sale started."),
    },
  );

/** @type {Action} */
const end = (sale, sizes) =>
  askForSizes(sale, sizes.filter(isLive), () => ({ endsAt: thisInstant() }), {
    title: t("End {sale} now?", { sale: sale.name }),
    text: t("Nobody can buy any more. Unpaid orders can still be paid."),
    yes: t("End the sale"),
    danger: true,
    done: t("Sale ended."),
  });

/** @type {Action} */
function restock(sale) {
  const moves = url`/sales/${sale.id}/stock`;
  const ways = { add: t("Add"), remove: t("Remove") };
  const [stock, left] = [sale.stock, sale.available].map(formatCount);
  ask({
    title: t("Change the stock of {sale}", { sale: saleName(sale) }),
    text: t("The stock is {stock}, of which {left} can still be bought or removed.", { stock, left }),
    fields: [
      { name: "way", label: t("Change"), kind: oneOf(ways) },
      { name: "units", label: t("Units"), kind: count(1, MAX_STOCK) },
    ],
    base: { way: "add" },
    yes: (peek) => `${peek("way") === "add" ? ways.add : ways.remove} ${peek("units") ? formatCount(peek("units")) : ""}`,
    moves,
    act: ({ way, units }) => move(moves, { delta: way === "add" ? units : -units }),
    done: t("Stock changed."),
  });
}

/** @type {Action} */
const remove = (sale) =>
  ask({
    title: t("Delete {sale}?", { sale: saleName(sale) }),
    text: sale.test
      ? t("Its unpaid orders are cancelled. This cannot be undone.")
      : t("Only a sale without orders can be deleted. This cannot be undone."),
    yes: t("Delete the sale"),
    danger: true,
    act: () => change("DELETE", url`/sales/${sale.id}`).then(() => navigate("#/sales")),
    done: t("Sale deleted."),
  });

/**
 * @param {Admin.Sale} sale
 * @param {Admin.Sale[] | undefined} sizes Until they are known, "all sizes" cannot be offered.
 */
export function saleActions(sale, sizes) {
  const over = sale.phase === "ended";
  /** @type {[boolean, string, Action, string?][]} */
  const actions = [
    [sale.test || taken(sale) === 0, t("Delete"), remove, "danger"],
    [isLive(sale), t("End now"), end],
    [!hasStarted(sale), t("Start now"), start],
    [!over, sale.paused ? t("Resume") : t("Pause"), sale.paused ? resume : pause],
    [!over, t("Restock"), restock],
  ];
  return [
    actions.map(
      ([possible, name, act, look]) =>
        possible && html`<${Change} look=${look} disabled=${!sizes} onClick=${() => sizes && act(sale, sizes)}>${name}<//>`,
    ),
    html`<${Change} look="primary" href=${url`#/sales/${sale.id}/edit`}>${t("Edit")}<//>`,
  ];
}
