import { chinese, dark, expect, fromNow, HOUR, phone, test, timeBetween } from "../fixtures/index.ts";

// Other tests rely on these checks and settings, and would pass unnoticed if they did nothing.

test("the watcher and the inspection notice each kind of fault", async ({ shop, serve, watcher }) => {
  const otherSite = await serve();
  const site = await serve((_, response) => {
    response.setHeader("Content-Type", "text/html").setHeader("Content-Security-Policy", "style-src 'self'");
    response.end(`<!doctype html><p style="color: red"><img src="${otherSite}/pixel"><hr width="2000">
      <script>console.error("logged"); throw new Error("thrown")</script>`);
  });
  watcher.allowSite(site);
  await shop.open(site);

  for (const fault of ["Content Security Policy", "another site", "logged", "thrown"]) {
    await expect.poll(() => watcher.faults.join("\n")).toContain(fault);
  }
  const flaws = (await shop.flaws()).join("\n");
  expect(flaws).toContain("image-alt");
  expect(flaws).toContain("wider than the window");

  // Only now, so that a failure above still counts. The watcher must fail this test when it ends.
  test.fail();
});

test.describe(() => {
  test.use({ ...phone, ...dark, ...chinese, clockError: 48 * HOUR });

  test("a page has the device that its test asks for", async ({ shop, page }) => {
    await shop.open("/");
    const { now, ...device } = await page.evaluate(() => ({
      width: innerWidth,
      dark: matchMedia("(prefers-color-scheme: dark)").matches,
      language: navigator.language,
      zoneOffset: new Date().getTimezoneOffset(),
      now: [new Date().toISOString(), new Date(Date.now()).toISOString()],
    }));
    expect(device).toEqual({ width: 360, dark: true, language: "zh-CN", zoneOffset: -480 });
    for (const time of now) expect(timeBetween(time, fromNow(48 * HOUR))).toBeLessThan(HOUR);
  });
});
