import { useState } from "preact/hooks";
import { get } from "../lib/api.js";
import { useNow } from "../lib/clock.js";
import { badge } from "../lib/elements.js";
import { formatDuration, formatMoney } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { compareLabels, comparePhases, groupOf, loadSales, phaseAt, phases, useProduct } from "./catalog.js";
import { AllSalesLink, Loading, Message, Picture, Price, StaleNotice } from "./components.js";
import { listMs } from "./poll_intervals.js";

/** @typedef {{sale: Api.Sale, sizes: Api.Sale[], phase: Api.Phase}} Offer The sizes of one offer. `sale` is the one that its card shows. */

const CARDS_AT_ONCE = 24;

/** @type {(sales: Api.Sale[], now: number) => Offer[]} */
function offersOf(sales, now) {
  /** @type {Map<string, Api.Sale[]>} */
  const groups = new Map();
  for (const sale of sales) groups.set(groupOf(sale), [...(groups.get(groupOf(sale)) ?? []), sale]);
  const offers = [...groups.values()].map((sizes) => {
    const [sale] = sizes.sort((a, b) => comparePhases(phaseAt(a, now), phaseAt(b, now)) || compareLabels(a, b));
    return { sale, sizes, phase: phaseAt(sale, now) };
  });
  return offers.sort((a, b) => comparePhases(a.phase, b.phase));
}

/** @type {(offer: Offer, now: number) => string} */
function summaryOf({ sale, sizes, phase }, now) {
  const left = sizes.reduce((sum, size) => sum + size.available, 0);
  const wait = formatDuration(Date.parse(sale.startsAt) - now);
  const facts = [
    phase === "open" && t("{count} left", { count: left }),
    phase === "upcoming" && t("Starts in {time}", { time: wait }),
    phase === "reserved" && t("Unpaid ones may return"),
    sizes.length > 1 && t("{count} options", { count: sizes.length }),
    sale.admission === "queue" && t("Fair line"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {{offer: Offer, now: number}} props */
function Hero({ offer, now }) {
  const { sale, phase } = offer;
  const product = useProduct(sale.sku);
  return html`<section class="hero">
    <${Picture} src=${product?.imageUrl} />
    <div>
      ${badge(phases[phase].name, phases[phase].tone)}
      <h2>${sale.name}</h2>
      <p class="muted clamp">${product?.description}</p>
      <${Price} sale=${sale} />
      <p class="actions">
        <a class="button primary large" href=${url`#/sales/${sale.id}`}>
          ${t("See the sale")}<span class="visually-hidden">: ${sale.name}</span>
        </a>
        <span class="muted">${summaryOf(offer, now)}</span>
      </p>
    </div>
  </section>`;
}

/** @param {{offer: Offer, now: number}} props */
function Card({ offer, now }) {
  const { sale, phase } = offer;
  return html`<li class="card">
    <${Picture} src=${useProduct(sale.sku)?.imageUrl} />
    ${badge(phases[phase].name, phases[phase].tone)}
    <h2><a href=${url`#/sales/${sale.id}`}>${sale.name}</a></h2>
    <${Price} sale=${sale} />
    <p class="muted">${summaryOf(offer, now)}</p>
  </li>`;
}

/** @param {{product: Api.Product}} props */
const ProductCard = ({ product }) => html`<li class="card">
  <${Picture} src=${product.imageUrl} />
  <h2>${product.name}</h2>
  <p class="price"><strong>${formatMoney(product.price)}</strong></p>
  <p class="muted">${t("Not in a sale just now")}</p>
</li>`;

/** @param {{offers: Offer[], notOnSale?: Api.Product[], now: number}} props */
function Cards({ offers, notOnSale = [], now }) {
  const [count, setCount] = useState(CARDS_AT_ONCE);
  const cards = [
    ...offers.map((offer) => html`<${Card} key=${groupOf(offer.sale)} offer=${offer} now=${now} />`),
    ...notOnSale.map((product) => html`<${ProductCard} key=${product.sku} product=${product} />`),
  ];
  const more = () => setCount(count + CARDS_AT_ONCE);
  return html`<ul class="cards">${cards.slice(0, count)}</ul>
    ${cards.length > count && html`<button type="button" class="button more" onClick=${more}>${t("Show more")}</button>`}`;
}

export function HomePage() {
  const { data: sales, error } = usePoll(loadSales, [], listMs);
  const now = useNow();
  useTitle(sales?.length ? t("Sales") : undefined);
  if (!sales) return html`<${Loading} error=${error} />`;
  const [first, ...rest] = offersOf(sales, now);
  if (!first) {
    return html`<${Message} icon="clock" title=${t("No sales just now")}>
      <p class="muted">${t("The next one appears here as soon as it is announced.")}</p>
    <//>`;
  }
  return html`<h1 class="visually-hidden">${t("Sales")}</h1>
    <${StaleNotice} error=${error} />
    <${Hero} offer=${first} now=${now} />
    <${Cards} offers=${rest} now=${now} />`;
}

/** @param {{words: string}} props */
export function SearchPage({ words }) {
  const listed = usePoll(loadSales, [], listMs);
  const found = usePoll(() => get("/api/products", { limit: 200, q: words }), [words]);
  const now = useNow();
  const title = t("Results for “{words}”", { words });
  useTitle(title);
  if (!listed.data || !found.data) return html`<${Loading} error=${found.error ?? listed.error} />`;
  const products = found.data.items;
  /** @type {(sale: Api.Sale) => boolean} */
  const matches = (sale) => products.some(({ sku }) => sku === sale.sku) || sale.name.toLowerCase().includes(words.toLowerCase());
  const offers = offersOf(listed.data, now).filter(({ sizes }) => sizes.some(matches));
  const notOnSale = products.filter(({ sku }) => !listed.data?.some((sale) => sale.sku === sku));
  if (offers.length + notOnSale.length === 0) {
    return html`<${Message} icon="search" title=${t("Nothing matches “{words}”", { words })}>
      <p class="muted">${t("Try fewer words, or other ones.")}</p>
      <${AllSalesLink} />
    <//>`;
  }
  return html`<h1>${title}</h1><${Cards} offers=${offers} notOnSale=${notOnSale} now=${now} />`;
}
