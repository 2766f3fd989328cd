import { now } from "../../lib/clock.js";
import { formatCount } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { navigate, url } from "../../lib/router.js";
import { change, idempotentPost } from "../api.js";
import { checkbox, count, oneOf } from "../forms/field_types.js";
import { ChangeButton } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { MAX_STOCK } from "./settings.js";
import { saleName, unitsTaken } from "./status.js";

/**
 * Confirms a change to a sale, and offers to make it to all the given sizes. It sends no version, so
 * that someone else's edit cannot hold up a pause. It sets one field, so it loses none of their work.
 * @param {Admin.Sale} sale
 * @param {Admin.Sale[]} sizes
 * @param {() => Admin.Body<"PATCH", "/sales/{id}">} patch
 * @param {import("../ui/dialog.js").DialogOptions} dialog
 */
function confirmForSizes(sale, sizes, patch, dialog) {
  const label = sale.label
    ? t("All {count} sizes, not only {size}", { count: sizes.length, size: sale.label })
    : t("All {count} sizes, not only this one", { count: sizes.length });
  openDialog({
    ...dialog,
    fields: sizes.length > 1 ? [{ name: "all", label, type: checkbox }] : [],
    base: { all: true },
    async onConfirm({ all }) {
      const body = patch();
      const results = await Promise.allSettled((all ? sizes : [sale]).map(({ id }) => change("PATCH", "/sales/{id}", { id }, body)));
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
  confirmForSizes(sale, sizes, () => ({ paused: true }), {
    title: t("Pause {sale}?", { sale: sale.name }),
    text: t("Nobody can buy until you resume. Unpaid orders can still be paid."),
    button: t("Pause the sale"),
    successText: t("Sale paused."),
  });

/** @type {Action} */
const resume = (sale, sizes) =>
  confirmForSizes(sale, sizes, () => ({ paused: false }), {
    title: t("Resume {sale}?", { sale: sale.name }),
    button: t("Resume the sale"),
    successText: t("Sale resumed."),
  });

/** @type {Action} */
const start = (sale, sizes) =>
  confirmForSizes(
    sale,
    sizes.filter((size) => !hasStarted(size)),
    () => ({ startsAt: thisInstant() }),
    {
      title: t("Start {sale} now?", { sale: sale.name }),
      text: t("The end stays as it is, and the price can no longer change."),
      button: t("Start the sale"),
      successText: t("Sale started."),
    },
  );

/** @type {Action} */
const end = (sale, sizes) =>
  confirmForSizes(sale, sizes.filter(isLive), () => ({ endsAt: thisInstant() }), {
    title: t("End {sale} now?", { sale: sale.name }),
    text: t("Nobody can buy any more. Unpaid orders can still be paid."),
    button: t("End the sale"),
    danger: true,
    successText: t("Sale ended."),
  });

/** @type {Action} */
function restock(sale) {
  const request = idempotentPost("/sales/{id}/stock", { id: sale.id });
  const ways = { add: t("Add"), remove: t("Remove") };
  const [stock, left] = [sale.stock, sale.available].map(formatCount);
  openDialog({
    title: t("Change the stock of {sale}", { sale: saleName(sale) }),
    text: t("The stock is {stock}, of which {left} can still be bought or removed.", { stock, left }),
    fields: [
      { name: "way", label: t("Change"), type: oneOf(ways) },
      { name: "units", label: t("Units"), type: count(1, MAX_STOCK) },
    ],
    base: { way: "add" },
    button: (currentValue) =>
      `${currentValue("way") === "add" ? ways.add : ways.remove} ${currentValue("units") ? formatCount(currentValue("units")) : ""}`,
    request,
    onConfirm: ({ way, units }) => request.send({ delta: way === "add" ? units : -units }),
    successText: t("Stock changed."),
  });
}

/** @type {Action} */
const remove = (sale) =>
  openDialog({
    title: t("Delete {sale}?", { sale: saleName(sale) }),
    text: sale.test
      ? t("Its unpaid orders are cancelled. This cannot be undone.")
      : t("Only a sale without orders can be deleted. This cannot be undone."),
    button: t("Delete the sale"),
    danger: true,
    onConfirm: () => change("DELETE", "/sales/{id}", { id: sale.id }).then(() => navigate("#/sales")),
    successText: t("Sale deleted."),
  });

/**
 * @param {Admin.Sale} sale
 * @param {Admin.Sale[] | undefined} sizes Until they are known, "all sizes" cannot be offered.
 */
export function saleActions(sale, sizes) {
  const over = sale.phase === "ended";
  /** @type {[boolean, string, Action, string?][]} */
  const actions = [
    [sale.test || unitsTaken(sale) === 0, t("Delete"), remove, "danger"],
    [isLive(sale), t("End now"), end],
    [!hasStarted(sale), t("Start now"), start],
    [!over, sale.paused ? t("Resume") : t("Pause"), sale.paused ? resume : pause],
    [!over, t("Restock"), restock],
  ];
  return [
    actions.map(
      ([possible, name, act, look]) =>
        possible && html`<${ChangeButton} look=${look} disabled=${!sizes} onClick=${() => sizes && act(sale, sizes)}>${name}<//>`,
    ),
    html`<${ChangeButton} look="primary" href=${url`#/sales/${sale.id}/edit`}>${t("Edit")}<//>`,
  ];
}
