import { expect, type Stack, test } from "../../fixtures/index.ts";

test.use({ stackOptions: { stripe: "scripted", parameters: { TopUps: "true" } } });

/** Starts a payment or a top-up, pays it on Stripe, and returns the id of its session. */
async function payOnStripe(stack: Stack, buyer: string, path: string, body: object): Promise<string> {
  const { sessionId } = await stack.buyer(buyer).create(path, body);
  await stack.stripe.pay(sessionId, buyer);
  return sessionId;
}

test("the console shows disputes, failed refunds and what is owed", async ({ stack, admin }) => {
  const sale = await stack.createSale();
  const topUp = await payOnStripe(stack, "ada", "/api/account/top-ups", { amount: 9900 });
  const disputed = await stack.order("ada", sale);
  const refunded = await stack.order("bo", sale);
  await stack.buyer("ada").create(`/api/orders/${disputed}/payments`, { method: "balance" });
  await stack.stripe.dispute(topUp, 9900);
  await payOnStripe(stack, "bo", `/api/orders/${refunded}/payments`, { method: "stripe" });

  await admin.signIn("/accounts");
  await expect(admin).toShow("Stripe is in test mode");
  await expect(admin).toShow("Disputed");
  await admin.inspect("money-owed");
  await admin.visit(`/orders/${disputed}`);
  await expect(admin).toShow("cannot be sent until the dispute is won");
  await expect(admin.button(/Fulfil/)).toBeHidden();
  await admin.inspect("disputed-order");
  await admin.button("Override the dispute").click();
  await admin.confirm("Allow sending");

  // Another admin sends the order while the refund's dialog is open.
  await admin.button("Refund").click();
  await stack.admin.post(`/orders/${disputed}/fulfil`);
  await admin.confirm("Refund $99.00");
  expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject({ stock: 9 });
  await admin.button("Archive").click();
  await admin.confirm("Archive the order");
  await admin.button("Unarchive").click();
  await admin.confirm("Unarchive the order");
  expect(await stack.admin.get(`/orders/${disputed}`)).not.toHaveProperty("archived");

  await stack.stripe.setNextRefund("failed");
  await admin.visit(`/orders/${refunded}`);
  await admin.button("Refund").click();
  await admin.confirm("Refund $99.00");
  await expect(admin).toShow("The card has expired or was cancelled.");
  await admin.button("Refund").click();
  await expect(admin.dialog).toShow("How it goes back");
  await admin.inspect("repay-another-way");
  await admin.confirm("Refund $99.00");
  expect(await stack.admin.get("/accounts/bo")).toMatchObject({ balance: 9900 });
});
