import { expect, fromNow, HOUR, MINUTE, SECOND, test } from "../../fixtures/index.ts";

test.describe(() => {
  // By this device's clock the sale is long over.
  test.use({ clockError: 72 * HOUR });

  test("a buyer waits for the countdown, buys and pays by keyboard", async ({ stack, shop, page }) => {
    await stack.credit("kim", 10000);
    const sale = await stack.createSale({ startsAt: fromNow(50 * MINUTE), endsAt: fromNow(2 * HOUR) });
    await shop.signIn("kim", `/sales/${sale}`);
    await expect(shop.role("timer", "Starts in")).toBeVisible();
    await expect(shop).toShow(/00\s+hours\s+(4\d|50)\s+min/);
    await expect(page, "the token has left the address bar").toHaveURL(`/#/sales/${sale}`);
    await shop.tabTo(shop.button("Buy now"));
    await shop.press("Enter");

    await stack.editSale(sale, { startsAt: fromNow(4 * SECOND) });
    await page.reload();
    expect(shop.requests("POST", "/orders"), "Enter before the start sends nothing").toEqual([]);
    await shop.tabTo(shop.button("Buy now"));
    await expect(shop).toShow("10 of 10 left");
    await stack.pause("PlaceFunction");
    await shop.press("Enter");
    await expect(shop.heading(/^Confirming your order/)).toBeVisible();
    await shop.inspect("store-queued");
    await stack.resume("PlaceFunction");
    await expect(shop).toShow(/Pay within\s+(2\d|30):\d\d/);

    await shop.tabTo(shop.field("Full name"));
    await shop.type("Kim Lee");
    await shop.press("Tab");
    await shop.type("kim@example.com");
    await shop.press("Tab", "Tab");
    await shop.type("1 High Street");
    await shop.press("Tab", "Tab");
    await shop.type("Leeds");
    await shop.press("Enter");
    await expect(shop.heading(/^It is yours/)).toBeVisible();
    expect(await stack.onlyOrder(sale)).toEqual(
      expect.objectContaining({ status: "paid", shipTo: { name: "Kim Lee", line1: "1 High Street", city: "Leeds", country: "US" } }),
    );
    await shop.tabTo(shop.link("Account"));
    await shop.press("Enter");
    await expect(shop).toShow("Balance $1.00");
    await expect(shop).toShow("-$99.00");
  });
});

test("a sale's page tells reserved from sold out", async ({ stack, shop }) => {
  const sale = await stack.createSale({ stock: 1 });
  const unpaid = await stack.order("ann", sale);
  await shop.signIn("kim", `/sales/${sale}`);
  await expect(shop).toShow("unpaid ones may return");
  await expect(shop.button("Buy now")).toBeDisabled();
  await shop.inspect("store-reserved");

  await stack.buyer("ann").post(`/api/orders/${unpaid}/cancel`);
  await expect(shop).toShow("1 of 1 left");
  await expect(shop.button("Buy now")).toBeEnabled();

  await stack.paidOrder("ann", sale);
  await expect(shop).toShow("Sold out. Every one has been bought");
  await expect(shop.button(/Buy now/)).toBeHidden();
  await shop.inspect("store-sold-out");
});

test("an order expires, and the buyer orders again and cancels", async ({ stack, shop, page }) => {
  const sale = await stack.createSale({ stock: 1, paymentWindowSeconds: 1 });
  await shop.signIn("kim", `/sales/${sale}`);
  await shop.button("Buy now").click();
  await expect(shop.heading("The time to pay ran out")).toBeVisible();
  await shop.inspect("store-expired");
  const expired = page.url();

  await stack.editSale(sale, { paymentWindowSeconds: 600 });
  await shop.link("Back to the sale").click();
  await shop.button("Buy now").click();
  await expect(shop).toShow("Your balance is too low");
  await expect(page).not.toHaveURL(expired);
  await expect(shop.button("Pay $99.00")).toBeDisabled();
  await shop.button("Cancel this order").click();
  await expect(shop.dialog.root).toHaveAccessibleName("Cancel this order?");
  await shop.inspect("store-cancel");
  await shop.dialog.button(/^Yes, cancel/).click();
  await expect(shop.heading("This order is cancelled")).toBeVisible();
});

test("lost replies, double clicks and reloads neither lose nor double an order", async ({ stack, shop, page }) => {
  await stack.credit("kim", 50000);
  // The limit is 5, so nothing but the page's own care stops a second order.
  const sale = await stack.createSale({ limitPerBuyer: 5, stock: 2 });
  await shop.signIn("kim", `/sales/${sale}`);
  const answerOrders = await shop.loseReplies("POST", /\/api\/sales\//);
  await shop.button("Buy now").dblclick();
  await expect(shop).toShow("No answer yet");
  await page.reload();
  await expect(shop).toShow("No answer yet");
  await shop.inspect("store-unanswered");
  const order = await stack.onlyOrder(sale);

  const secondTab = await shop.newTab();
  await secondTab.open(`/#/sales/${sale}`);
  await expect(secondTab.heading("It is reserved for you")).toBeVisible();
  await expect(secondTab.page).toHaveURL(`/#/orders/${order.id}`);
  answerOrders();
  await shop.open(`/#/sales/${sale}`);
  await shop.link("Go to your order").click();

  const answerPayments = await shop.loseReplies("POST", /\/payments$/);
  await shop.fillAddress("Kim Lee");
  await shop.button("Pay $99.00").dblclick();
  await expect.poll(async () => (await stack.onlyOrder(sale)).status).toBe("paid");
  answerPayments();
  await expect(shop.heading(/^It is yours/)).toBeVisible();
  await shop.link("Account").click();
  await expect(shop).toShow("Balance $401.00");

  await shop.open(`/#/sales/${sale}`);
  await shop.button("Buy more").click();
  await shop.field("Quantity").fill("2");
  await shop.button("Buy now").click();
  await expect(shop).toShow("fewer left than you asked for");
  await shop.field("Quantity").fill("1");
  await shop.button("Buy now").click();
  await expect(shop.heading("It is reserved for you")).toBeVisible();
  expect(page.url()).not.toContain(order.id);
});

test("a buyer can repeat an order that stays queued", async ({ stack, shop, page }) => {
  const sale = await stack.createSale({ stock: 1 });
  await stack.pause("PlaceFunction");
  await shop.signIn("kim", `/sales/${sale}`);
  await shop.button("Buy now").click();
  await expect(shop.heading(/^Confirming your order/)).toBeVisible();
  const queued = page.url();

  // Makes the stored attempt five minutes old.
  await page.addInitScript((age) => {
    if (location.href === "about:blank") return;
    for (const [name, text] of Object.entries(localStorage)) {
      if (name.includes("attempt")) localStorage[name] = JSON.stringify({ ...JSON.parse(text), sentAt: Date.now() - age });
    }
  }, 5 * MINUTE);
  await shop.open(`/#/sales/${sale}`);
  await shop.button("Try again").click();
  await stack.resume("PlaceFunction");
  await expect(shop.heading("It is reserved for you")).toBeVisible();
  await expect(page).toHaveURL(queued);
});

test("the sizes of a sale share one limit", async ({ stack, shop, otherDevice }) => {
  const sku = await stack.createProduct();
  const large = await stack.createSale({ sku, group: "runner", label: "L" });
  const small = await stack.createSale({ sku, group: "runner", label: "S" });
  const medium = await stack.createSale({ sku, group: "runner", label: "M" });
  await shop.signIn("kim", `/sales/${small}`);
  await expect(shop).toShow("S M L");
  await shop.tabTo(shop.role("radio", "S"));
  await shop.press("ArrowRight");
  await expect(shop.button("Buy now · M")).toBeVisible();
  await expect(shop.role("radio", "M")).toBeFocused();
  await shop.button("Buy now · M").click();
  await expect(shop).toShow("M · Quantity 1");
  expect((await stack.onlyOrder(medium)).status).toBe("pending_payment");

  await otherDevice.signIn("kim", `/sales/${large}`);
  await otherDevice.button("Buy now · L").click();
  await expect(otherDevice).toShow("past the limit for one person");
});

test("a buyer is told that their time for unpaid orders is used up", async ({ stack, shop }) => {
  const sale = await stack.createSale({ paymentWindowSeconds: 1, limitPerBuyer: 3 });
  const kim = stack.buyer("kim");
  const orders = `/api/sales/${sale}/orders`;
  await Promise.all([1, 2, 3].map(() => kim.post(orders, undefined, 202)));
  // Four units are over the limit, so asking never makes an order.
  const refusal = async () => (await kim.send("POST", orders, { quantity: 4 })).json();
  await expect.poll(refusal, "the orders have expired").toMatchObject({ reason: "unpaid_time" });

  await shop.signIn("kim", `/sales/${sale}`);
  await shop.button("Buy now").click();
  await expect(shop).toShow("reserved for too long without paying");
  await shop.inspect("store-unpaid-time");
});
