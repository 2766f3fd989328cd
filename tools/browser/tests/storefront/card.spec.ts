import { expect, test } from "../../fixtures/index.ts";

test.use({ viewport: { width: 390, height: 800 }, stackOptions: { stripe: "checkout", parameters: { StripeMethods: "card,alipay" } } });

test("a newcomer's card is declined, then they pay and top up", async ({ stack, shop }) => {
  const sale = await stack.createSale({ limitPerBuyer: 2 });
  await shop.signIn("ann", `/orders/${await stack.order("ann", sale)}`);
  await expect(shop).toShow("Test mode");
  await expect(shop).toShow("Card or wallet, Alipay, with Stripe");
  await shop.inspect("pay-by-card");
  await shop.button("Continue to pay $99.00").click();
  await shop.button(/^Pay with a card that is declined/).click();
  await expect(shop).toShow("The card was declined");
  await shop.page.waitForLoadState();
  await shop.inspect("test-checkout");
  await shop.button(/^Pay with a card that works/).click();
  await expect(shop).toShow("It is yours");
  await expect(shop).toShow("A test, with no real money");

  await shop.open("/#/account");
  await shop.field(/^Amount in USD/).fill("0.2");
  await shop.button("Continue to pay").click();
  await expect(shop).toShow("Enter an amount from $0.50");
  await shop.inspect("top-up");
  await shop.field(/^Amount in USD/).fill("$120");
  await shop.button("Continue to pay").click();
  await shop.button(/^Pay with a card that works/).click();
  await expect(shop).toShow("Balance $120.00");
});
