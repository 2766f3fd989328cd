import { expect, fromNow, HOUR, MINUTE, SECOND, type Storefront, test } from "../../fixtures/index.ts";

/** The reply that a poll gets: the real sale with some fields changed, or a failure. */
type Reply = { sale: object } | { failure: { status: number; headers?: Record<string, string> } };

/** Runs a sale page's polls by hand, so that a test can tell how long the page would wait without waiting. */
interface Polls {
  /** How often the page has asked for the sale. */
  reads: number;
  /** Runs the timer that the page has set. */
  fireTimer?: () => void;
  /** Sets the next reply. It resolves to the milliseconds that the page means to wait after it. */
  answerNext(reply: Reply): Promise<number>;
}

declare const polls: Polls;

/** Runs in the page, before its scripts. */
function takeOverPolls() {
  // The page's clock ticks each second, on timers that must keep running.
  const LONGEST_CLOCK_TICK_MS = 1100;
  const realSetTimeout = window.setTimeout;
  const realFetch = window.fetch;
  let reply: Reply = { sale: {} };
  let reportWait = (_ms: number) => {};

  const polls: Polls = {
    reads: 0,
    answerNext: (next) =>
      new Promise((resolve) => {
        reply = next;
        reportWait = resolve;
      }),
  };
  Object.assign(window, {
    polls,
    setTimeout(run: () => void, ms = 0) {
      if (ms <= LONGEST_CLOCK_TICK_MS) return realSetTimeout(run, ms);
      polls.fireTimer = run;
      reportWait(ms);
    },
    async fetch(address: string, options: RequestInit) {
      if (!address.includes("/api/sales/")) return realFetch(address, options);
      polls.reads++;
      const sale = await (await realFetch(address, options)).json();
      return "failure" in reply ? new Response("", reply.failure) : Response.json({ ...sale, ...reply.sale });
    },
  });
}

async function openWithManualPolls(shop: Storefront, sale: string) {
  await shop.page.addInitScript(takeOverPolls);
  await shop.open(`/#/sales/${sale}`);
  await expect.poll(() => shop.page.evaluate(() => Boolean(polls.fireTimer))).toBe(true);
}

/** Runs one poll, and returns how many milliseconds the page means to wait for the next. */
function poll(shop: Storefront, reply: Reply): Promise<number> {
  return shop.page.evaluate((reply) => {
    const wait = polls.answerNext(reply);
    polls.fireTimer?.();
    return wait;
  }, reply);
}

test("a page that waits for a sale makes only calls that a cache can answer", async ({ stack, shop }) => {
  const sale = await stack.createSale({ label: "M", group: "runner", startsAt: fromNow(15 * SECOND) });
  await shop.signIn("kim", `/sales/${sale}`);
  await expect(shop).toShow("10 of 10 left");

  const files = new Set<string>();
  for (const request of shop.requests("GET")) {
    const { protocol, pathname, search } = new URL(request.url());
    if (protocol !== "http:") continue;
    const reply = await stack.anonymous.send("GET", pathname + search);
    expect(request.headers(), pathname).not.toHaveProperty("authorization");
    expect(reply.headers.get("Cache-Control"), pathname).toMatch(/^public/);
    if (!pathname.startsWith("/api/")) files.add(pathname);
  }
  expect(shop.requests("POST")).toEqual([]);
  expect(files.size, [...files].join(", ")).toBeLessThanOrEqual(4);
});

test("a page follows the server's pace, backs off, and rests while hidden", async ({ stack, shop, page }) => {
  await openWithManualPolls(shop, await stack.createSale());
  const waitAtPace = (pollSeconds: number) => poll(shop, { sale: { pollSeconds } });
  const waitAfterFailure = (status: number, headers = {}) => poll(shop, { failure: { status, headers } });
  // The page varies each wait by up to a quarter.
  const expectAbout = (wait: number, ms: number, why: string) => expect(Math.abs(wait - ms), why).toBeLessThanOrEqual(ms / 4);

  const first = await waitAtPace(2);
  expectAbout(first, 2 * SECOND, "the server sets the pace");
  expect(await waitAtPace(2), "jitter").not.toBe(first);
  expect(await waitAfterFailure(429, { "Retry-After": "30" })).toBeGreaterThan(30 * SECOND);
  const earlierFailure = await waitAfterFailure(503);
  expect(await waitAfterFailure(503), "each failure waits longer").toBeGreaterThan(earlierFailure);
  expectAbout(await waitAtPace(20), 20 * SECOND, "an open page follows a change");
  expectAbout(await waitAfterFailure(503), 20 * SECOND, "a failure does not quicken the pace");

  const reads = () => page.evaluate(() => polls.reads);
  const before = await reads();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    polls.fireTimer?.();
  });
  expect(await reads(), "a hidden tab does not read").toBe(before);
  await page.evaluate(() => {
    const answered = polls.answerNext({ sale: {} });
    Reflect.deleteProperty(document, "hidden");
    document.dispatchEvent(new Event("visibilitychange"));
    return answered;
  });
  expect(await reads(), "a tab that is shown again reads at once").toBe(before + 1);
});

test.describe(() => {
  test.use({ clockError: 72 * HOUR });

  test("the countdown goes by the freshest cached reply", async ({ stack, shop }) => {
    const startsAt = fromNow(50 * MINUTE);
    await openWithManualPolls(shop, await stack.createSale({ startsAt }));
    // The gaps are minutes, so that a slow machine cannot blur them.
    async function replyMadeBeforeStart(gap: number, name: string) {
      await poll(shop, { sale: { name, asOf: new Date(Date.parse(startsAt) - gap).toISOString() } });
      await expect(shop.heading(name)).toBeVisible();
    }
    const twentyMinutes = /00\s+hours\s+(1\d|20)\s+min/;

    await replyMadeBeforeStart(20 * MINUTE, "Fresh");
    await expect(shop).toShow(twentyMinutes);
    await replyMadeBeforeStart(40 * MINUTE, "Long in a cache");
    await expect(shop, "an older reply does not put the clock back").toShow(twentyMinutes);
  });
});
