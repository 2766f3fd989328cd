import { useEffect, useRef } from "preact/hooks";
import { call } from "../../lib/api.js";
import { formatCount, formatDuration } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t, tMarkup } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { url } from "../../lib/router.js";
import { Refusal } from "../parts.js";

/**
 * @typedef {import("../catalog.js").Sale} Sale
 * @typedef {import("../pass.js").Pass} Pass
 */

const MAX_SPREAD_MS = 10_000;

/**
 * A crowd learns of its turns from the sale, which is cached, and not by each asking for their own.
 * @type {(ticket: string | undefined, turn: Sale["turn"]) => "waiting" | "called" | "missed"}
 */
function stateOf(ticket, turn) {
  if (turn?.open) return "called";
  if (!ticket || !turn || ticket > turn.upTo) return "waiting";
  return ticket > turn.after ? "called" : "missed";
}

/** @param {{sale: Sale, now: number, pass: Pass, children: unknown}} props */
export function Line({ sale, now, pass, children }) {
  const msToDraw = Date.parse(sale.entriesCloseAt) - now;
  const drawn = Boolean(sale.seed);
  const state = stateOf(pass.ticket, sale.turn);
  const ask = () => call("GET", url`/api/sales/${sale.id}/place`, { headers: { "Sale-Pass": pass.pass } });
  // A pause stops the turns, and gives them new ends afterwards.
  const running = Boolean(sale.turn?.endsAt) && !sale.turn?.open;
  const place = usePoll(async () => drawn && state !== "missed" && !sale.turn?.open && ask(), [drawn, state, running]);

  // The count ahead changes only with a turn. The crowd asks for it over some seconds.
  const counted = useRef(sale.turn?.number);
  useEffect(() => {
    if (state !== "waiting" || counted.current === sale.turn?.number) return;
    counted.current = sale.turn?.number;
    const timer = setTimeout(place.refresh, Math.random() * Math.min(MAX_SPREAD_MS, sale.turnSeconds * 500));
    return () => clearTimeout(timer);
  }, [sale.turn?.number]);

  // Turns overlap, so a called buyer's own may end before the latest.
  const turnEnd = state === "called" ? place.data?.endsAt : sale.turn?.endsAt;
  const turnLeft = running && turnEnd && formatDuration(Date.parse(turnEnd) - now);
  const [title, text] = {
    called: [t("It is your turn"), turnLeft ? t("You have {time} to buy.", { time: turnLeft }) : t("You can buy while any are left.")],
    missed: [t("Your turn has passed"), t("Keep this page open. If any are left once everyone has had a turn, you can still buy.")],
    waiting: drawn
      ? [t("You are in line"), t("Keep this page open: it tells you when it is your turn. A reload keeps your place.")]
      : [t("You are in the draw"), t("Places are drawn at random in {time}.", { time: formatDuration(msToDraw) })],
  }[state];
  useAttention(state === "called" ? title : "");

  return html`<section class="panel line ${state}">
    <${Steps} reached=${state === "called" ? 3 : drawn ? 2 : 1} />
    <h2 aria-live="polite">${title}</h2>
    ${state === "waiting" && place.data && html`<${Ahead} place=${place.data} />`}
    <p class="muted">${text}</p>
    ${state === "waiting" && sale.turn?.number && turnLeft ? html`<p>${t("Turn {number} ends within {time}.", { number: sale.turn.number, time: turnLeft })}</p>` : null}
    ${!place.error?.transient && html`<${Refusal} problem=${place.error} />`}
    ${state === "called" && children}
    <${Proof} sale=${sale} ticket=${pass.ticket} />
  </section>`;
}

/** @param {{place: {ahead: number, estimated?: boolean}}} props */
function Ahead({ place }) {
  const people = html`<b>${formatCount(place.ahead)}</b>`;
  const text = place.estimated ? tMarkup("about {people} ahead of you", { people }) : tMarkup("{people} ahead of you", { people });
  return html`<p class="ahead">${text}</p>`;
}

/** Puts news in the tab's title, for a buyer who is waiting in another. @param {string} news */
function useAttention(news) {
  useEffect(() => {
    if (!news) return;
    const prefix = `● ${news} · `;
    document.title = prefix + document.title;
    return () => {
      document.title = document.title.replace(prefix, "");
    };
  }, [news]);
}

/** @param {{reached: number}} props */
const Steps = ({ reached }) => html`<ol class="track">
  ${[t("Joined"), t("In line"), t("Your turn")].map(
    (name, index) => html`<li class=${index < reached ? "reached" : ""} aria-current=${index + 1 === reached && "step"}>${name}</li>`,
  )}
</ol>`;

/** @param {{sale: Sale, ticket?: string}} props */
function Proof({ sale, ticket }) {
  const facts = [
    [t("Your ticket"), ticket],
    [t("Hash of the seed"), sale.seedHash],
    [t("Seed"), sale.seed],
  ].filter(([, value]) => value);
  return html`<details>
    <summary>${t("How the draw is kept fair")}</summary>
    <p class="muted">
      ${t("Tickets come from a secret seed and each buyer’s id. The seed’s hash is public from the start, and the seed once entries close, so anyone can check the draw.")}
    </p>
    <dl class="facts">${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd><code>${value}</code></dd></div>`)}</dl>
  </details>`;
}
