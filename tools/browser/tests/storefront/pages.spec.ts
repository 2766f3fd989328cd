import type { Locator } from "@playwright/test";
import { chinese, dark, expect, phone, test } from "../../fixtures/index.ts";

for (const { name, device, inEnglish } of [
  { name: "en-desktop-light", device: {}, inEnglish: true },
  { name: "zh-phone-dark", device: { ...phone, ...chinese, ...dark }, inEnglish: false },
]) {
  test.describe(name, () => {
    test.use({ ...device, stackOptions: { demoShop: true } });
    const say = <Text>(english: Text, translated: Text) => (inEnglish ? english : translated);

    test("every page of the demo shop passes axe", async ({ shop, page }) => {
      async function inspect(view: string, landmark: Locator) {
        await expect(landmark).toBeVisible();
        await expect(page.locator(".picture img, .message, .balance").first()).toBeAttached();
        await expect.poll(() => page.evaluate(() => Array.from(document.images).every((image) => image.complete))).toBe(true);
        await shop.inspect(`store-${view}-${name}`);
      }

      await shop.open("/");
      await shop.button(say("Sign in", "登录")).click();
      await shop.link("buyer-2").click();
      await inspect("home", shop.link(say(/^See the sale/, /^查看活动/)));
      await shop.link(/明前龙井/).click();
      await inspect("upcoming", shop.role("timer", say("Starts in", "距开始")));
      await shop.field(say("Search", "搜索")).fill("键盘");
      await shop.press("Enter");
      await inspect("search", shop.heading(/机械键盘/));

      await shop.link("Seckill").click();
      await shop.link(/Field jacket/).click();
      await inspect("sizes", shop.role("radio", /^XL/));
      await shop.button(say(/^Buy now/, /^立即购买/)).click();
      await inspect("payment", shop.field(say("Full name", "收货人")));
      for (const label of say(["Full name", "Address", "City", "Phone (optional)"], ["收货人", "详细地址", "城市", "手机号"])) {
        await shop.field(label).fill("7");
      }
      await shop.field(say(/^Email/, /^电子邮箱/)).fill("kim@example.com");
      await shop.button(say(/^Pay \$/, /^支付 US\$/)).click();
      await inspect("paid", shop.heading(say(/^It is yours/, /^购买成功/)));

      await shop.link(say("Orders", "订单")).click();
      await inspect("orders", shop.link(/Field jacket/));
      await shop.link(say("Account", "账户")).click();
      await inspect("account", shop.heading(say("History", "余额明细")));
      await shop.open("/#/sales/none");
      await inspect("missing", shop.heading(say(/^We cannot find that/, /^找不到该页面/)));

      await shop.button(say("中文", "English")).click();
      await expect(shop.heading(say(/^找不到该页面/, /^We cannot find that/))).toBeVisible();
    });
  });
}

test.describe(() => {
  const markup = `<img src=x onerror="alert(1)">`;
  // Yellow is the hardest colour to read on white, and browsers write IQD without its three decimals.
  test.use({ ...phone, stackOptions: { parameters: { ShopName: `</script>${markup}`, BrandColor: "#ff0", Currency: "IQD" } } });

  test("markup in any name is shown as text", async ({ stack, shop, page }) => {
    async function expectPlainText(text: string) {
      await expect(shop).toShow(text);
      expect(await page.locator("img, main b, main i").count(), `elements made of ${text}`).toBe(0);
    }
    const sku = await stack.createProduct({ sku: "a/b?<i>#", name: markup, description: `About ${markup}` });
    const sale = await stack.createSale({ sku, name: `Sale ${markup}`, label: `Size ${markup}`, price: 1250 });
    await stack.credit("<b>kim", 5000);

    await shop.signIn("<b>kim", "/");
    await expectPlainText(`</script>${markup}`);
    await shop.field("Search").fill(markup);
    await shop.press("Enter");
    await expectPlainText(`Results for “${markup}`);
    await shop.link(`Sale ${markup}`).click();
    await expectPlainText(`About ${markup}`);
    await expectPlainText("IQD 1.250");
    await shop.inspect("store-markup");

    await shop.button(`Buy now · Size ${markup}`).click();
    await shop.fillAddress(`Name ${markup}`);
    await shop.button(/^Pay IQD/).click();
    await expectPlainText(`Name ${markup}`);
    const order = await stack.onlyOrder(sale);
    await stack.admin.post(`/orders/${order.id}/fulfil`, { tracking: `Parcel ${markup}` });
    await page.reload();
    await expectPlainText(`Parcel ${markup}`);
    await shop.link("Account").click();
    await expectPlainText("Signed in as <b>kim");
  });
});
