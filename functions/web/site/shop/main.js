import { useEffect, useRef } from "preact/hooks";
import { config } from "../lib/config.js";
import { withFormValues } from "../lib/events.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { LanguageSwitch } from "../lib/language_switch.js";
import { mount } from "../lib/mount.js";
import { navigate, url, useRoute } from "../lib/router.js";
import { signIn, useSession, useSignInFailure } from "../lib/session.js";
import { AccountPage } from "./account.js";
import { Icon, NotFoundPage, SignInPage } from "./components.js";
import { HomePage, SearchPage } from "./home.js";
import { OrderPage } from "./order.js";
import { OrdersPage } from "./orders.js";
import { SalePage } from "./sale.js";

function Page() {
  const { parts, query } = useRoute();
  const [section, id] = parts;
  const buyer = useSession()?.subject;
  const words = query.get("q")?.trim();
  if (!section) return words ? html`<${SearchPage} words=${words} />` : html`<${HomePage} />`;
  if (section === "sales" && id) return html`<${SalePage} id=${id} />`;
  if (section !== "orders" && section !== "account") return html`<${NotFoundPage} />`;
  if (!buyer) return html`<${SignInPage} />`;
  // The keys reset a page's state when the buyer or the order changes.
  if (section === "account") return html`<${AccountPage} key=${buyer} buyer=${buyer} />`;
  return id ? html`<${OrderPage} key=${buyer + id} id=${id} />` : html`<${OrdersPage} key=${buyer} />`;
}

function Header() {
  const { query } = useRoute();
  const session = useSession();
  const search = withFormValues(({ q }) => navigate(url`#/?q=${q}`));
  const words = query.get("q") ?? "";
  return html`<header class="top">
    <div class="wrap">
      <a class="brand" href="#/">
        ${config.logoUrl ? html`<img src=${config.logoUrl} alt="" />` : html`<span class="mark"><${Icon} name="bolt" /></span>`}
        <span>${config.name}</span>
      </a>
      <form role="search" onSubmit=${search}>
        <${Icon} name="search" />
        <input key=${words} type="search" name="q" defaultValue=${words} maxlength="100" aria-label=${t("Search")}
          placeholder=${t("Search|placeholder")} />
      </form>
      <nav aria-label=${t("Your account|menu")}>
        ${session && html`<a href="#/orders">${t("Orders")}</a>`}
        ${session && html`<a href="#/account" title=${session.subject}>${t("Account")}</a>`}
        ${!session && config.signInUrl && html`<button type="button" class="plain" onClick=${signIn}>${t("Sign in")}</button>`}
        <${LanguageSwitch} look="plain" />
      </nav>
    </div>
  </header>`;
}

function App() {
  const { parts, query } = useRoute();
  const failure = useSignInFailure();
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // A new page scrolls to its top and takes the focus. Another size of a sale is the same page.
  const pageId = `${parts[0] === "sales" ? "sales" : parts}?${query}`;
  const shown = useRef(pageId);
  useEffect(() => {
    if (shown.current === pageId) return;
    shown.current = pageId;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pageId]);
  return html`<${Header} />
    <main class="wrap" ref=${main} tabindex="-1">
      ${failure && html`<p class="notice warn" role="alert">${failure}</p>`}
      <${Page} />
    </main>
    <footer class="wrap muted">
      <span>${config.name}</span>
      <span>${t("Prices are in {currency} and include tax.", { currency: config.currency })}</span>
    </footer>`;
}

mount(App);
