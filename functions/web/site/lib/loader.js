// This script is written into the page itself, so it runs even when no other file arrives.

const MAX_RETRIES = 4;
const FIRST_RETRY_MS = 1000;

/** The page's own notice is there until mount.js has shown the app. */
function showFailure() {
  document.getElementById("loading")?.setAttribute("hidden", "");
  document.getElementById("load-failed")?.removeAttribute("hidden");
}

/** Asks for a script or style sheet again, later each time. @param {HTMLScriptElement | HTMLLinkElement} failed */
function retry(failed) {
  const attribute = failed instanceof HTMLScriptElement ? "src" : "href";
  const address = new URL(failed.getAttribute(attribute) ?? "", location.href);
  const retries = Number(address.searchParams.get("retry"));
  if (retries >= MAX_RETRIES) return;
  // A browser does not fetch a failed module's address again. A counter changes it, and is still the same for everyone, so caches help.
  address.searchParams.set("retry", String(retries + 1));
  const next = document.createElement(failed.localName);
  for (const { name, value } of failed.attributes) next.setAttribute(name, value);
  next.setAttribute(attribute, address.href);
  setTimeout(() => failed.replaceWith(next), FIRST_RETRY_MS * 2 ** retries * (0.5 + Math.random()));
}

// A file's error does not bubble, so it is caught in the capture phase. A script that throws as it starts comes here too.
addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === "stylesheet")) retry(target);
    if (target instanceof HTMLScriptElement || target === window) showFailure();
  },
  { capture: true },
);

addEventListener("unhandledrejection", showFailure);

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#load-failed button")) location.reload();
});
