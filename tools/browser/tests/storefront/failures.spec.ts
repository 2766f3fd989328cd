import { expect, phone, test } from "../../fixtures/index.ts";

test.describe(() => {
  test.use(phone);

  test("a page whose script does not load says so, and tries again", async ({ stack, shop, watcher }) => {
    await stack.createSale({ name: "Trail runner" });
    watcher.allowFailedLoads();
    const restore = await shop.loseReplies("GET", /\/shop\/main\./);
    await shop.open("/");
    await expect(shop).toShow("This page could not be loaded");
    await expect(shop.button("Reload 刷新")).toBeVisible();
    await shop.screenshot("store-load-failed");

    restore();
    await expect(shop.heading("Trail runner")).toBeVisible();
    await expect(shop.root, "the style sheet has loaded too").toHaveCSS("margin", "0px");
    await expect(shop).not.toShow("could not be loaded");
  });
});

test.describe(() => {
  test.use({ stackOptions: { denyAws: "OrdersFunction" } });

  test("a permanent fault is said to be the shop's", async ({ shop }) => {
    await shop.signIn("ada", "/orders");
    await expect(shop).toShow("contact the shop");
    await expect(shop).not.toShow("keep trying");
    await shop.inspect("store-internal");
  });
});
