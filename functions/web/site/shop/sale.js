import { get } from "../lib/api.js";
import { noteServerTime, now as serverNow, useNow } from "../lib/clock.js";
import { facts } from "../lib/elements.js";
import { formatCount, formatDuration, formatMoney, formatTime } from "../lib/format.js";
import { html } from "../lib/html.js";
import { locale, t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { navigate, url, useTitle } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Buying } from "./buying.js";
import { compareLabels, groupOf, loadSales, phaseAt, phases, useLastDefined, useProduct } from "./catalog.js";
import { AllSalesLink, Countdown, Loading, Picture, Price, SignInButton, StaleNotice } from "./components.js";
import { hiddenMs, listMs, liveMs, quietMs } from "./poll_intervals.js";
import { explainProblem, mayReturn, soldOut } from "./problem_text.js";

/** @param {Api.Sale} sale */
function pollEvery(sale) {
  const quiet = ["sold_out", "ended"].includes(sale.phase) || Date.parse(sale.startsAt) - serverNow() > 2 * quietMs(sale);
  return quiet ? quietMs(sale) : liveMs(sale);
}

/** @param {string} id */
async function loadSale(id) {
  const sale = await get("/api/sales/{id}", { id });
  noteServerTime(sale.asOf);
  return sale;
}

/** @param {{id: string}} props */
export function SalePage({ id }) {
  const buyer = useSession()?.subject;
  const now = useNow();
  // In a line, a hidden tab still has to learn of its turn.
  const polled = usePoll(() => loadSale(id), [id], pollEvery, {
    hiddenMs: (sale) => (buyer && sale.admission === "queue" && sale.phase !== "ended" ? hiddenMs(sale) : 0),
  });
  const last = useLastDefined(polled.data);
  const group = last?.label ? groupOf(last) : "";
  const listed = usePoll(async () => (group ? loadSales() : []), [group], group ? listMs : 0).data ?? [];
  const sizes = listed.filter((size) => groupOf(size) === group);
  // When the buyer picks another size, show it from the list until its own reply comes.
  const sale = polled.data ?? sizes.find((size) => size.id === id);
  const product = useProduct(sale?.sku);
  useTitle(sale?.name);
  if (!sale || polled.error?.code === "not_found") return html`<${Loading} error=${polled.error} />`;

  const phase = phaseAt(sale, now);
  const over = phase === "sold_out" || phase === "ended";
  return html`<article class="sale">
    <${Picture} src=${product?.imageUrl} />
    <div class="offer">
      <header>
        <span class="badge ${phases[phase].tone}" role="status">${phases[phase].name}</span>
        <h1>${sale.name}</h1>
        <${Price} sale=${sale} />
      </header>
      <${StaleNotice} error=${polled.error} />
      ${sale.label && html`<${Sizes} sale=${sale} others=${sizes.filter((size) => size.id !== sale.id)} now=${now} />`}
      <${Availability} sale=${sale} phase=${phase} now=${now} />
      ${buyer && html`<${Buying} key=${buyer + groupOf(sale)} buyer=${buyer} sale=${sale} phase=${phase} now=${now} refresh=${polled.refresh} />`}
      ${!buyer && !over && html`<${SignInButton} label=${phase === "open" ? t("Sign in to buy") : t("Sign in to be ready")} />`}
      ${over && html`<${AllSalesLink} />`}
      ${product?.description && html`<p class="description">${product.description}</p>`}
      <${Terms} sale=${sale} />
    </div>
  </article>`;
}

/** @param {{sale: Api.Sale, others: Api.Sale[], now: number}} props */
function Sizes({ sale, others, now }) {
  /** @param {Api.Sale} size */
  const option = (size) => {
    const phase = phaseAt(size, now);
    const gone = phase !== "open" && phase !== "upcoming";
    return html`<label key=${size.id} class=${gone ? "gone" : ""}>
      <input type="radio" name="size" checked=${size.id === sale.id} onChange=${() => navigate(url`#/sales/${size.id}`, { replace: true })} />
      ${size.label || size.name}${gone && html`<span class="visually-hidden">, ${phases[phase].name}</span>`}
    </label>`;
  };
  return html`<fieldset class="sizes">
    <legend>${t("Choose yours")}</legend>
    ${[sale, ...others].sort(compareLabels).map(option)}
  </fieldset>`;
}

/** @param {{sale: Api.Sale, phase: Api.Phase, now: number}} props */
function Availability({ sale, phase, now }) {
  if (phase === "upcoming") return html`<${Countdown} label=${t("Starts in")} ms=${Date.parse(sale.startsAt) - now} />`;
  if (phase === "open") {
    const stock = formatCount(sale.stock);
    const time = formatDuration(Date.parse(sale.endsAt) - now);
    return html`<div class="stock">
      <strong>${t("{count} of {stock} left", { count: sale.available, stock })}</strong>
      <span class="muted">${t("Ends in {time}", { time })}</span>
      <progress max=${sale.stock} value=${sale.available} aria-hidden="true"></progress>
    </div>`;
  }
  const sentences = {
    reserved: mayReturn,
    sold_out: sale.label ? t("{size} is sold out. Choose another, or see our other sales.", { size: sale.label }) : soldOut,
    paused: explainProblem({ code: "paused" }),
    ended: explainProblem({ code: "ended" }),
  };
  return html`<p class="notice ${phases[phase].tone}">${sentences[phase]}</p>`;
}

/** @param {{sale: Api.Sale}} props */
function Terms({ sale }) {
  const seconds = sale.paymentWindowSeconds;
  const [size, unit] = seconds % 3600 === 0 ? [3600, "hour"] : seconds % 60 === 0 ? [60, "minute"] : [1, "second"];
  const window = (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
  return facts([
    [t("Limit"), t("{count} per person", { count: sale.limitPerBuyer })],
    [t("Shipping"), sale.shippingFee ? formatMoney(sale.shippingFee) : t("Free")],
    [t("Time to pay"), window],
    [t("Starts|form"), formatTime(sale.startsAt)],
    [t("Ends|form"), formatTime(sale.endsAt)],
  ]);
}
