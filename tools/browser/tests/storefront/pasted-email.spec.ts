import { expect, test } from "../../fixtures/index.ts";

test("an email address with invisible or full-width characters is cleaned and accepted", async ({ stack, shop }) => {
  const order = await stack.order("ann", await stack.createSale());
  await stack.credit("ann", 9900);
  await shop.signIn("ann", `/orders/${order}`);
  await shop.fillAddress("Ann");

  for (const pasted of ["kim@example.com\u200b", "\u200bkim@example.com", "kim@example.com\u00a0", "kim＠example。com"]) {
    await shop.field("Email").fill(pasted);
    await shop.press("Tab");
    await expect(shop.field("Email")).toHaveValue("kim@example.com");
  }

  // Enter submits the form without leaving the field.
  await shop.field("Email").fill("\u202akim@example.com\u202c");
  await shop.press("Enter");
  await expect(shop).toShow("It is yours");
  expect((await stack.buyer("ann").get(`/api/orders/${order}`)).contact.email).toBe("kim@example.com");
});
