import { chinese, dark, expect, phone, type Stack, test } from "../../fixtures/index.ts";

// It would also change a path or a query that did not escape it.
const markup = `<i id=x>"'&amp;</i>?#%`;

/** Puts the markup into every name, id and note. It returns every page, and whether that page shows any of them. */
async function fillShop(stack: Stack, receiver: string) {
  const escaped = encodeURIComponent(markup);
  const webhook = await stack.admin.create("/webhooks", { url: `${receiver}/hook` });
  await stack.createProduct({ sku: markup, name: markup, description: markup });
  await stack.createSale({ sku: markup, name: markup, group: markup, label: "M", challenge: "work" });
  const sale = await stack.createSale({ sku: markup, name: markup, group: markup, label: markup });
  const order = await stack.order(markup, sale, { metadata: { [markup]: markup } });
  await stack.admin.create(`/orders/${order}/payments`, {
    reference: markup,
    amount: 9900,
    contact: { name: markup },
    shipTo: { line1: markup, city: markup },
  });
  await stack.admin.post(`/orders/${order}/fulfil`, { carrier: markup, tracking: markup });
  await stack.admin.post(`/orders/${order}/refund`, { amount: 900 });
  await stack.credit(markup, 5000);
  await stack.admin.create("/blocks", { buyer: markup, reason: markup });
  await stack.admin.post("/reconcile");

  return [
    { name: "overview", route: "/", showsMarkup: true },
    { name: "sales", route: "/sales", showsMarkup: true },
    { name: "sale", route: `/sales/${sale}`, showsMarkup: true },
    { name: "sale-edit", route: `/sales/${sale}/edit`, showsMarkup: true },
    { name: "sale-product", route: "/sales/-/new", showsMarkup: true },
    { name: "sale-new", route: `/sales/-/new?sku=${escaped}`, showsMarkup: true },
    { name: "sale-sizes", route: `/sales/${sale}/new`, showsMarkup: true },
    { name: "orders", route: `/orders?buyer=${escaped}`, showsMarkup: true },
    { name: "order-edit", route: `/orders/${order}/edit`, showsMarkup: false },
    { name: "products", route: "/products", showsMarkup: true },
    { name: "product", route: `/products/${escaped}`, showsMarkup: true },
    { name: "product-new", route: "/products/-/new", showsMarkup: false },
    { name: "accounts", route: "/accounts", showsMarkup: true },
    { name: "account", route: `/accounts/${escaped}`, showsMarkup: true },
    { name: "blocks", route: "/blocks", showsMarkup: true },
    { name: "webhooks", route: "/webhooks", showsMarkup: false },
    { name: "webhook", route: `/webhooks/${webhook.id}`, showsMarkup: false },
    { name: "upkeep", route: "/upkeep", showsMarkup: false },
    { name: "order", route: `/orders/${order}`, showsMarkup: true },
  ];
}

for (const { look, device, refund } of [
  { look: "desktop", device: {}, refund: "Refund" },
  { look: "phone", device: { ...phone, ...chinese, ...dark }, refund: "退款" },
]) {
  test.describe(look, () => {
    test.use(device);

    test("every page passes axe, and shows markup as text", async ({ stack, admin, page, serve }) => {
      async function inspect(name: string) {
        await admin.inspect(`console-${look}-${name}`);
        expect.soft(await page.locator("i, #x").count(), `elements that ${name} made of text`).toBe(0);
      }
      const pages = await fillShop(stack, await serve());
      await admin.signIn("/");

      for (const { name, route, showsMarkup } of pages) {
        await test.step(name, async () => {
          await admin.visit(route);
          await expect(page.locator(".loading")).toHaveCount(0);
          if (showsMarkup) await expect(admin).toShow(markup);
          expect.soft(await admin.role("alert").allInnerTexts(), `the alerts of ${name}`).toEqual([]);
          await page.locator("details.card").evaluateAll((cards) => {
            for (const card of cards) card.setAttribute("open", "");
          });
          await inspect(name);
        });
      }

      await admin.button(refund).click();
      await expect(page.getByRole("dialog", { name: markup })).toBeVisible();
      await inspect("refund");
    });
  });
}
