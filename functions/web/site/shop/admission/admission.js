import { useState } from "preact/hooks";
import { call, retrying } from "../../lib/api.js";
import { formatDuration, formatTime } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Icon, ProblemNotice, Spinner } from "../components.js";
import { Challenge } from "./challenge.js";
import { Line } from "./line.js";

/**
 * Shows its children, the buy form, once the buyer has a pass and, in a line, a turn.
 * @param {{sale: Api.Sale, now: number, pass: Api.Pass | null, setPass: (pass: Api.Pass | null) => void, children: unknown}} props
 */
export function Admission({ sale, now, pass, setPass, children }) {
  const hasLine = sale.admission === "queue";
  if (pass?.ticket && hasLine) return html`<${Line} sale=${sale} now=${now} pass=${pass}>${children}<//>`;
  if (pass && !hasLine)
    return html`<p class="verified" role="status"><${Icon} name="check" />${t("Check passed. You are all set.")}</p>${children}`;
  if (now < Date.parse(sale.passesFrom)) {
    const from = formatTime(sale.passesFrom);
    return html`<p class="notice info">
      ${
        hasLine
          ? t("The line opens on {time}. Come back then to join it.", { time: from })
          : t("From {time} you can pass a quick check here, to be ready for the start.", { time: from })
      }
    </p>`;
  }
  return hasLine ? html`<${JoinLine} sale=${sale} now=${now} onPass=${setPass} />` : html`<${Challenge} sale=${sale} onPass=${setPass} />`;
}

/** @param {{sale: Api.Sale, now: number, onPass: (pass: Api.Pass) => void}} props */
function JoinLine({ sale, now, onPass }) {
  const [{ joining, problem }, setProgress] = useState(/** @type {{joining?: boolean, problem?: unknown}} */ ({}));
  const challenged = sale.challenge !== "none";
  function join() {
    if (joining) return;
    setProgress({ joining: true });
    // Retrying is safe: a buyer gets the same ticket each time.
    const ask = () => call("POST", "/api/sales/{id}/passes", { id: sale.id }, { body: {} });
    if (!challenged) retrying(ask).then(onPass, (problem) => setProgress({ problem }));
  }
  if (joining && challenged) return html`<${Challenge} sale=${sale} onPass=${onPass} focus />`;
  const msLeft = Date.parse(sale.entriesCloseAt) - now;
  const left = formatDuration(msLeft);
  return html`<section class="panel">
    <h2>${t("This sale has a fair line")}</h2>
    <p class="muted">
      ${
        msLeft > 0
          ? t("Join within {time} to be in the draw for places. Being first gives no advantage.", { time: left })
          : t("Places have been drawn. If you have one, you keep it; if not, you join at the back.")
      }
    </p>
    <${ProblemNotice} problem=${problem} />
    <button type="button" class="button primary large" aria-disabled=${Boolean(joining)} onClick=${join}>
      ${joining && html`<${Spinner} />`}${t("Join the line")}
    </button>
  </section>`;
}
