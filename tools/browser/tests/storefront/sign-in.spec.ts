import type { RequestListener } from "node:http";
import { expect, HOUR, test } from "../../fixtures/index.ts";

test.describe(() => {
  test.use({ stackOptions: { oidc: true, parameters: { AdminEmails: "ann@example.com" } } });

  test("a buyer and an admin sign in with OIDC", async ({ stack, shop, admin, page, watcher }) => {
    watcher.allowSite(stack.oidc.url());
    const sale = await stack.createSale();
    await shop.open(`/#/sales/${sale}`);
    await stack.oidc.setNextUser("kim");
    await shop.button("Sign in to buy").click();
    await expect(shop.button("Buy now")).toBeVisible();
    await expect(page).toHaveURL(`/#/sales/${sale}`);
    await shop.button("Buy now").click();
    await expect(shop.heading("It is reserved for you")).toBeVisible();
    const { id } = await stack.onlyOrder(sale);
    expect(await stack.buyer("kim").get(`/api/orders/${id}`)).toMatchObject({ id });

    await stack.oidc.setNextUser("kim", "kim@example.com");
    await admin.open("/admin");
    await admin.button("Sign in with your account").click();
    await expect(admin).toShow("not an admin of this shop");
    await stack.oidc.setNextUser("ann", "ann@example.com");
    await admin.button("Sign in with your account").click();
    await expect(admin).toShow("ann@example.com");
    await expect(page).not.toHaveURL(/token/);
  });
});

// The stack needs the merchant's address to start, and the merchant's pages need the stack. So the test adds them later.
const withMerchant = test.extend<{ merchant: { url: string; pages: Record<string, RequestListener> } }>({
  merchant: async ({ serve }, use) => {
    const pages: Record<string, RequestListener> = {};
    const url = await serve((request, response) => pages[new URL(request.url ?? "", url).pathname](request, response));
    await use({ url, pages });
  },
  stackOptions: ({ merchant }, use) => use({ parameters: { LoginUrl: `${merchant.url}/login` } }),
});

withMerchant("a buyer signs in and pays on the merchant's site", async ({ stack, shop, merchant, watcher }) => {
  watcher.allowSite(merchant.url);
  merchant.pages["/login"] = (_, response) => {
    response.writeHead(302, { Location: `${stack.url}/#token=${stack.buyerToken("顾客 7")}` }).end();
  };
  merchant.pages["/checkout"] = async (request, response) => {
    const order = new URL(request.url ?? "", merchant.url).searchParams.get("order");
    await stack.admin.create(`/orders/${order}/payments`, { reference: "r-1", amount: 9900 });
    response.writeHead(302, { Location: `${stack.url}/#/orders/${order}` }).end();
  };
  const sale = await stack.createSale({ checkoutUrl: `${merchant.url}/checkout` });

  await shop.open(`/#token=${stack.buyerToken("kim", -HOUR)}&next=/account`);
  await expect(shop).toShow("Your sign-in has expired");
  await shop.inspect("store-sign-in");
  await shop.role("main").getByRole("button", { name: "Sign in" }).click();
  await expect(shop).toShow("Signed in as 顾客 7");

  await shop.open(`/#/sales/${sale}`);
  await shop.button("Buy now").click();
  await shop.button("Continue to pay $99.00").click();
  await expect(shop.heading(/^It is yours/)).toBeVisible();

  const secondTab = await shop.newTab();
  await secondTab.open("/#/account");
  await secondTab.button("Sign out").click();
  await expect(shop.heading("Sign in to see this")).toBeVisible();
});
