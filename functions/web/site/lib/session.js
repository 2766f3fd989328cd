import { config } from "./config.js";
import { t } from "./i18n.js";
import { navigate } from "./router.js";
import { stored, storedInTab, useWindowValue } from "./storage.js";

const tokenKey = `token.${config.role}`;
const returnKey = `return.${config.role}`;

/**
 * An admin's roles are "owner" or "read" alone, or any of "support" and "warehouse".
 * @typedef {{token: string, subject: string, roles: string[], readOnly: boolean}} Session
 */

const failures = {
  stale: t("That sign-in took too long, or began in another browser. Sign in again."),
  denied: t("The sign-in was not completed. Try again."),
  not_admin: t("That account is not an admin of this shop. Use another, or ask to be added."),
  unavailable: t("Signing in is not working just now. Try again in a minute."),
  no_role: t("That token's scope names no role. Ask for one with read, support or warehouse, or with no scope."),
  refused: t("Your sign-in has expired or is not valid. Sign in again."),
};

let failure = "";

/** Reads a scope as the server does. @param {string | string[] | null | undefined} scope */
function rolesOf(scope) {
  if (!scope) return ["owner"];
  const text = String(scope).toLowerCase();
  if (text.includes("read")) return ["read"];
  const words = text.split(/[\s,]+/);
  return ["support", "warehouse"].filter((role) => words.includes(role));
}

/**
 * The page only displays the claims, so it does not verify them. The server does.
 * @param {string} token
 * @returns {Session | null}
 */
function parse(token) {
  try {
    const payload = atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const { sub, scope } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (c) => c.charCodeAt(0))));
    const roles = rolesOf(scope);
    return typeof sub === "string" ? { token, subject: sub, roles, readOnly: roles.includes("read") } : null;
  } catch {
    return null;
  }
}

export const currentSession = () => parse(stored.get(tokenKey) ?? "");

/** Who is signed in. It updates when another tab signs in or out. */
export const useSession = () => useWindowValue("storage", currentSession);

/** A sentence on why the last sign-in failed or ended, or "". */
export const useSignInFailure = () => useWindowValue("storage", () => failure);

/** Leaves for config.signInUrl, and comes back to this route. */
export function signIn() {
  storedInTab.set(returnKey, location.hash);
  location.assign(config.signInUrl);
}

/** @param {string} token */
export function signInWith(token) {
  const session = parse(token.trim());
  const hasNoRole = config.role === "admin" && session?.roles.length === 0;
  failure = "";
  if (!session) failure = failures.refused;
  if (hasNoRole) failure = failures.no_role;
  stored.set(tokenKey, failure ? null : (session?.token ?? null));
}

export function signOut() {
  stored.set(tokenKey, null);
}

/** Drops a token that the server has refused, unless a new one has come meanwhile. @param {string} token */
export function dropToken(token) {
  if (currentSession()?.token === token) signInWith("");
}

/** Takes "#token=JWT&next=/route" or "#error=why" out of the address bar and the history. */
function takeFragment() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (location.hash.startsWith("#/") || !(fields.has("token") || fields.has("error"))) return;
  const route = fields.get("next") ?? storedInTab.get(returnKey) ?? "";
  if (fields.has("token")) signInWith(fields.get("token") ?? "");
  else failure = Object.entries(failures).find(([why]) => why === fields.get("error"))?.[1] ?? failures.denied;
  storedInTab.set(returnKey, null);
  navigate(`#/${route.replace(/^#?\/?/, "")}`, { replace: true });
}

takeFragment();
addEventListener("hashchange", takeFragment);
