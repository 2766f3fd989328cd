import { useEffect, useRef, useState } from "preact/hooks";
import { call, retrying } from "../../lib/api.js";
import { withFormValues, withValue } from "../../lib/events.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { usePoll } from "../../lib/poll.js";
import { ProblemNotice, Spinner } from "../components.js";
import { solve } from "./proof_of_work.js";

/** @typedef {import("../../lib/api.js").Problem} Problem */

/** @param {{sale: Api.Sale, onPass: (pass: Api.Pass) => void, focus?: boolean}} props */
export function Challenge({ sale, onPass, focus }) {
  // A challenge allows one answer, so each round asks for a new one.
  const [round, setRound] = useState(/** @type {{kind: string, problem?: Problem, focus?: boolean}} */ ({ kind: sale.challenge, focus }));
  const { kind } = round;
  // An automatic check that has failed waits for a click, or it could fail for ever.
  const halted = kind === "work" && round.problem;
  const ask = () => call("POST", "/api/sales/{id}/challenges", { id: sale.id }, { body: { kind } });
  const { data: puzzle, error } = usePoll(async () => (halted ? undefined : ask()), [round, sale.id]);
  const answered = useRef("");
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));

  /** @param {string} answer */
  function submit(answer) {
    if (!puzzle || answered.current === puzzle.id) return;
    answered.current = puzzle.id;
    const post = () => call("POST", "/api/sales/{id}/passes", { id: sale.id }, { body: { challengeId: puzzle.id, answer } });
    retrying(post).then(onPass, (problem) => setRound({ kind, problem, focus: true }));
  }

  useEffect(() => {
    if (round.focus) form.current?.querySelector("input")?.focus();
    if (puzzle?.kind !== "work") return;
    const solving = new AbortController();
    solve(puzzle, solving.signal).then((answer) => solving.signal.aborted || submit(answer));
    return () => solving.abort();
  }, [puzzle]);

  /** @type {(kind: string, label: string, style?: string) => unknown} */
  const restart = (kind, label, style = "plain link") =>
    html`<button type="button" class=${style} onClick=${() => setRound({ kind, focus: true })}>${label}</button>`;

  let body = html`<p class="working" role="status"><${Spinner} />${kind === "work" ? t("Checking your browser…") : t("Loading…")}</p>`;
  if (halted || (error && !error.transient)) {
    body = html`${restart(kind, t("Try again"), "button primary")}`;
  } else if (puzzle && kind !== "work") {
    body = html`<${kind === "slider" ? Slider : Question} key=${puzzle.id} puzzle=${puzzle} />
      <button class="button primary large">${t("Check")}</button>
      <p class="actions">${restart(kind, t("New picture"))}${restart("work", t("Check without a picture"))}</p>`;
  }
  return html`<form class="panel challenge" ref=${form} onSubmit=${withFormValues(({ answer }) => submit(answer))}>
    <h2>${t("A quick check first")}</h2>
    <${ProblemNotice} problem=${error ?? round.problem} />
    ${body}
  </form>`;
}

/** @param {{puzzle: Required<Api.Challenge>}} props */
function Question({ puzzle: { kind, image, width, height } }) {
  const alt = t("The question, as a picture. There is also a check without one.");
  return html`<img src=${image} width=${width} height=${height} alt=${alt} />
    <label>
      <span>${kind === "math" ? t("What is the result?") : t("Type the characters that you see")}</span>
      <input name="answer" required autocomplete="off" autocapitalize="none" spellcheck=${false} inputmode=${kind === "math" ? "numeric" : "text"} />
    </label>`;
}

/** @param {{puzzle: Required<Api.Challenge>}} props */
function Slider({ puzzle: { image, width, height, piece, pieceSize, pieceY } }) {
  const [x, setX] = useState(0);
  /** @type {(part: number, whole: number) => string} */
  const share = (part, whole) => `${(100 * part) / whole}%`;
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  const drag = ({ buttons, clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    const left = ((clientX - box.left) / box.width) * width - pieceSize / 2;
    if (buttons) setX(Math.round(Math.max(0, Math.min(width - pieceSize, left))));
  };
  const alt = t("A picture with a gap. There is also a check without one.");
  return html`<div class="jigsaw" onPointerDown=${drag} onPointerMove=${drag}>
      <img src=${image} width=${width} height=${height} alt=${alt} />
      <img src=${piece} alt="" style=${{ left: share(x, width), top: share(pieceY, height), width: share(pieceSize, width) }} />
    </div>
    <label>
      <span>${t("Slide the piece into the gap")}</span>
      <input type="range" name="answer" min="0" max=${width - pieceSize} value=${x}
        onInput=${withValue((value) => setX(Number(value)))} />
    </label>`;
}
