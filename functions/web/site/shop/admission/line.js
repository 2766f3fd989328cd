import { useEffect, useRef } from "preact/hooks";
import { call } from "../../lib/api.js";
import { facts } from "../../lib/elements.js";
import { formatCount, formatDuration } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t, tMarkup } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { ProblemNotice } from "../components.js";

const MAX_SPREAD_MS = 10_000;

/**
 * Works out the buyer's state from the sale's reply, which is cached, so that a crowd need not poll for positions.
 * @type {(ticket: string | undefined, turn: Api.Sale["turn"]) => "waiting" | "called" | "missed"}
 */
function stateOf(ticket, turn) {
  if (turn?.open) return "called";
  if (!ticket || !turn || ticket > turn.upTo) return "waiting";
  return ticket > turn.after ? "called" : "missed";
}

/** @param {{sale: Api.Sale, now: number, pass: Api.Pass, children: unknown}} props */
export function Line({ sale, now, pass, children }) {
  const msToDraw = Date.parse(sale.entriesCloseAt) - now;
  const drawn = Boolean(sale.seed);
  const state = stateOf(pass.ticket, sale.turn);
  const ask = () => call("GET", "/api/sales/{id}/place", { id: sale.id }, { headers: { "Sale-Pass": pass.pass } });
  // A paused sale's turn has no end, and gets a new one on resuming.
  const running = Boolean(sale.turn?.endsAt) && !sale.turn?.open;
  const position = usePoll(async () => (drawn && state !== "missed" && !sale.turn?.open ? ask() : undefined), [drawn, state, running]);

  // The number ahead changes only with a new turn. A random delay spreads the crowd's calls.
  const counted = useRef(sale.turn?.number);
  useEffect(() => {
    if (state !== "waiting" || counted.current === sale.turn?.number) return;
    counted.current = sale.turn?.number;
    const timer = setTimeout(position.refresh, Math.random() * Math.min(MAX_SPREAD_MS, sale.turnSeconds * 500));
    return () => clearTimeout(timer);
  }, [sale.turn?.number]);

  // Turns overlap, so this buyer's turn may end before the sale's latest turn does.
  const turnEnd = state === "called" ? position.data?.endsAt : sale.turn?.endsAt;
  const turnLeft = running && turnEnd && formatDuration(Date.parse(turnEnd) - now);
  const [title, text] = {
    called: [t("It is your turn"), turnLeft ? t("You have {time} to buy.", { time: turnLeft }) : t("You can buy while any are left.")],
    missed: [t("Your turn has passed"), t("Keep this page open. If any are left once everyone has had a turn, you can still buy.")],
    waiting: drawn
      ? [t("You are in line"), t("Keep this page open: it tells you when it is your turn. A reload keeps your place.")]
      : [t("You are in the draw"), t("Places are drawn at random in {time}.", { time: formatDuration(msToDraw) })],
  }[state];
  useTitleAlert(state === "called" ? title : "");

  return html`<section class="panel line ${state}">
    <${Steps} reached=${state === "called" ? 3 : drawn ? 2 : 1} />
    <h2 aria-live="polite">${title}</h2>
    ${state === "waiting" && position.data && html`<${Ahead} position=${position.data} />`}
    <p class="muted">${text}</p>
    ${state === "waiting" && sale.turn?.number && turnLeft ? html`<p>${t("Turn {number} ends within {time}.", { number: sale.turn.number, time: turnLeft })}</p>` : null}
    ${!position.error?.transient && html`<${ProblemNotice} problem=${position.error} />`}
    ${state === "called" && children}
    <${DrawProof} sale=${sale} ticket=${pass.ticket} />
  </section>`;
}

/** @param {{position: Api.Position}} props */
function Ahead({ position }) {
  const people = html`<b>${formatCount(position.ahead)}</b>`;
  const text = position.estimated ? tMarkup("about {people} ahead of you", { people }) : tMarkup("{people} ahead of you", { people });
  return html`<p class="ahead">${text}</p>`;
}

/** Puts news in the tab's title, for a buyer who is waiting in another. @param {string} news */
function useTitleAlert(news) {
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

/** @param {{sale: Api.Sale, ticket?: string}} props */
function DrawProof({ sale, ticket }) {
  const code = (/** @type {string | undefined} */ value) => value && html`<code>${value}</code>`;
  const evidence = facts([
    [t("Your ticket"), code(ticket)],
    [t("Hash of the seed"), code(sale.seedHash)],
    [t("Seed"), code(sale.seed)],
  ]);
  return html`<details>
    <summary>${t("How the draw is kept fair")}</summary>
    <p class="muted">
      ${t("Tickets come from a secret seed and each buyer’s id. The seed’s hash is public from the start, and the seed once entries close, so anyone can check the draw.")}
    </p>
    ${evidence}
  </details>`;
}
