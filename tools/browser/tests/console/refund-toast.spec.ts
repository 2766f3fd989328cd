import { expect, test } from "../../fixtures/index.ts";

test.use({ stackOptions: { stripe: "scripted" } });

test("a refund is called made only once the money has gone back", async ({ stack, admin }) => {
  const sale = await stack.createSale();
  const byCard = await stack.order("ada", sale);
  const { sessionId } = await stack.buyer("ada").create(`/api/orders/${byCard}/payments`, { method: "stripe" });
  await stack.stripe.pay(sessionId, "ada");
  const byBalance = await stack.order("bo", sale);
  await stack.credit("bo", 9900);
  await stack.buyer("bo").create(`/api/orders/${byBalance}/payments`, { method: "balance" });

  await admin.signIn(`/orders/${byCard}`);
  await admin.button("Refund").click();
  await admin.confirm("Refund $99.00");
  await expect(admin).toShow("Refund started.");

  await admin.visit(`/orders/${byBalance}`);
  await admin.button("Refund").click();
  await admin.confirm("Refund $99.00");
  await expect(admin).toShow("Refund made.");
});
