import { useState } from "preact/hooks";
import { get } from "../lib/api.js";
import { useNow } from "../lib/clock.js";
import { formatCount, formatDuration, formatMoney } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { usePoll } from "../lib/poll.js";
import { url, useTitle } from "../lib/router.js";
import { compareLabels, comparePhases, groupOf, loadSales, phaseAt, phases, useProduct } from "./catalog.js";
import { listMs } from "./pace.js";
import { Loading, Message, Picture, Price, Stale, ToSales } from "./parts.js";

/**
 * @typedef {import("./catalog.js").Sale} Sale
 * @typedef {import("./catalog.js").Product} Product
 * @typedef {{sale: Sale, sizes: Sale[], phase: import("./catalog.js").Phase}} Drop A group of sales, led by its best.
 */

const CARDS_AT_ONCE = 24;

/** @type {(sales: Sale[], now: number) => Drop[]} */
function dropsOf(sales, now) {
  /** @type {Map<string, Sale[]>} */
  const groups = new Map();
  for (const sale of sales) groups.set(groupOf(sale), [...(groups.get(groupOf(sale)) ?? []), sale]);
  const drops = [...groups.values()].map((sizes) => {
    const [sale] = sizes.sort((a, b) => comparePhases(phaseAt(a, now), phaseAt(b, now)) || compareLabels(a, b));
    return { sale, sizes, phase: phaseAt(sale, now) };
  });
  return drops.sort((a, b) => comparePhases(a.phase, b.phase));
}

/** @type {(drop: Drop, now: number) => string} */
function factsOf({ sale, sizes, phase }, now) {
  const left = formatCount(sizes.reduce((sum, size) => sum + size.available, 0));
  const wait = formatDuration(Date.parse(sale.startsAt) - now);
  const facts = [
    phase === "open" && t(`${left} left`, `剩余 ${left} 件`),
    phase === "upcoming" && t(`Starts in ${wait}`, `${wait} 后开始`),
    phase === "reserved" && t("Unpaid ones may return", "未付款的商品可能回到库存"),
    sizes.length > 1 && t(`${sizes.length} options`, `${sizes.length} 种规格`),
    sale.admission === "queue" && t("Fair line", "公平排队"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {{drop: Drop, now: number}} props */
function Hero({ drop, now }) {
  const { sale, phase } = drop;
  const product = useProduct(sale.sku);
  return html`<section class="hero">
    <${Picture} src=${product?.imageUrl} />
    <div>
      <span class="badge ${phases[phase].tone}">${phases[phase].name}</span>
      <h2>${sale.name}</h2>
      <p class="muted clamp">${product?.description}</p>
      <${Price} sale=${sale} />
      <p class="actions">
        <a class="button primary large" href=${url`#/sales/${sale.id}`}>
          ${t("See the sale", "查看活动")}<span class="visually-hidden">: ${sale.name}</span>
        </a>
        <span class="muted">${factsOf(drop, now)}</span>
      </p>
    </div>
  </section>`;
}

/** @param {{drop: Drop, now: number}} props */
function Card({ drop, now }) {
  const { sale, phase } = drop;
  return html`<li class="card">
    <${Picture} src=${useProduct(sale.sku)?.imageUrl} />
    <span class="badge ${phases[phase].tone}">${phases[phase].name}</span>
    <h2><a href=${url`#/sales/${sale.id}`}>${sale.name}</a></h2>
    <${Price} sale=${sale} />
    <p class="muted">${factsOf(drop, now)}</p>
  </li>`;
}

/** @param {{product: Product}} props */
const IdleCard = ({ product }) => html`<li class="card">
  <${Picture} src=${product.imageUrl} />
  <h2>${product.name}</h2>
  <p class="price"><strong>${formatMoney(product.price)}</strong></p>
  <p class="muted">${t("Not in a sale just now", "暂无活动")}</p>
</li>`;

/** @param {{drops: Drop[], idle?: Product[], now: number}} props */
function Cards({ drops, idle = [], now }) {
  const [count, setCount] = useState(CARDS_AT_ONCE);
  const cards = [
    ...drops.map((drop) => html`<${Card} key=${groupOf(drop.sale)} drop=${drop} now=${now} />`),
    ...idle.map((product) => html`<${IdleCard} key=${product.sku} product=${product} />`),
  ];
  const more = () => setCount(count + CARDS_AT_ONCE);
  return html`<ul class="cards">${cards.slice(0, count)}</ul>
    ${cards.length > count && html`<button type="button" class="button more" onClick=${more}>${t("Show more", "加载更多")}</button>`}`;
}

export function HomePage() {
  const { data: sales, error } = usePoll(loadSales, [], listMs);
  const now = useNow();
  useTitle(sales?.length ? t("Sales", "限时抢购") : undefined);
  if (!sales) return html`<${Loading} error=${error} />`;
  const [first, ...rest] = dropsOf(sales, now);
  if (!first) {
    return html`<${Message} icon="clock" title=${t("No sales just now", "暂无活动")}>
      <p class="muted">${t("The next one appears here as soon as it is announced.", "新活动发布后会显示在这里。")}</p>
    <//>`;
  }
  return html`<h1 class="visually-hidden">${t("Sales", "限时抢购")}</h1>
    <${Stale} error=${error} />
    <${Hero} drop=${first} now=${now} />
    <${Cards} drops=${rest} now=${now} />`;
}

/** @param {{words: string}} props */
export function SearchPage({ words }) {
  const listed = usePoll(loadSales, [], listMs);
  const found = usePoll(() => get(url`/api/products?limit=200&q=${words}`), [words]);
  const now = useNow();
  const title = t(`Results for “${words}”`, `“${words}”的搜索结果`);
  useTitle(title);
  if (!listed.data || !found.data) return html`<${Loading} error=${found.error ?? listed.error} />`;
  /** @type {Product[]} */
  const products = found.data.items;
  /** @type {(sale: Sale) => boolean} */
  const matches = (sale) => products.some(({ sku }) => sku === sale.sku) || sale.name.toLowerCase().includes(words.toLowerCase());
  const drops = dropsOf(listed.data, now).filter(({ sizes }) => sizes.some(matches));
  const idle = products.filter(({ sku }) => !listed.data?.some((sale) => sale.sku === sku));
  if (drops.length + idle.length === 0) {
    return html`<${Message} icon="search" title=${t(`Nothing matches “${words}”`, `没有找到“${words}”`)}>
      <p class="muted">${t("Try fewer words, or other ones.", "试试更少或其他的关键词。")}</p>
      <${ToSales} />
    <//>`;
  }
  return html`<h1>${title}</h1><${Cards} drops=${drops} idle=${idle} now=${now} />`;
}
