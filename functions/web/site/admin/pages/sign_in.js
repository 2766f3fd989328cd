import { config } from "../../lib/config.js";
import { withFormValues } from "../../lib/events.js";
import { html } from "../../lib/html.js";
import { t, tMarkup } from "../../lib/i18n.js";
import { LanguageSwitch } from "../../lib/language_switch.js";
import { useTitle } from "../../lib/router.js";
import { signIn, signInWith, useSignInFailure } from "../../lib/session.js";
import { Brand } from "../shell.js";
import { Button } from "../ui/buttons.js";

// People paste a whole header or sign-in link, and a terminal may have wrapped it.
const submitToken = withFormValues(({ token }) => signInWith(token.replace(/^\s*Bearer\s|^.*#token=/i, "").replace(/\s/g, "")));

export function SignInPage() {
  const failure = useSignInFailure();
  useTitle(t("Sign in"));
  return html`<main class="sign-in">
    <div class="row between"><${Brand} /><${LanguageSwitch} look="button small" /></div>
    <form class="card" onSubmit=${submitToken}>
      <h1>${t("Sign in")}</h1>
      ${failure && html`<p class="notice bad" role="alert">${failure}</p>`}
      ${config.signInUrl && html`<${Button} look="primary" onClick=${signIn}>${t("Sign in with your account")}<//>`}
      <div class="field">
        <label class="label" for="token">${t("Admin token")}</label>
        <input id="token" name="token" type="password" autocomplete="off" required aria-describedby="token-note" />
        <span id="token-note" class="note">${tMarkup("To get one, run {command}", { command: html`<code>seckill token --admin NAME</code>` })}</span>
      </div>
      <${Button} type="submit" look=${config.signInUrl ? "" : "primary"}>${t("Sign in with the token")}<//>
    </form>
  </main>`;
}
