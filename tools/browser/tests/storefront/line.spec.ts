import { chinese, dark, expect, fromNow, MINUTE, phone, SECOND, type Stack, test } from "../../fixtures/index.ts";

/** Returns a sale of one unit whose line is still open for entries, and its entrants in the order of the draw. */
async function lineUp(stack: Stack, { entrants, turnSeconds }: { entrants: number; turnSeconds: number }) {
  const sale = await stack.createSale({ admission: "queue", stock: 1, turnSeconds, entriesCloseAt: fromNow(30 * MINUTE) });
  const entries: { buyer: string; ticket: string }[] = [];
  for (let i = 0; i < entrants; i++) {
    const buyer = `buyer-${i}`;
    const { ticket } = await stack.buyer(buyer).create(`/api/sales/${sale}/passes`, {});
    entries.push({ buyer, ticket });
  }
  entries.sort((a, b) => (a.ticket < b.ticket ? -1 : 1));
  return { sale, buyers: entries.map(({ buyer }) => buyer) };
}

test.describe(() => {
  test.use(dark);

  test("a buyer joins the line, waits without load on the server, and is called", async ({ stack, shop, page }) => {
    const { sale, buyers } = await lineUp(stack, { entrants: 5, turnSeconds: 600 });
    await shop.signIn(buyers[3], `/sales/${sale}`);
    await shop.tabTo(shop.button("Join the line"));
    await shop.inspect("store-line-entrance");
    await shop.press("Enter");
    await expect(shop.heading("You are in the draw")).toBeVisible();
    expect(shop.requests("GET", "/place")).toEqual([]);

    await stack.editSale(sale, { entriesCloseAt: fromNow(SECOND) });
    await expect(shop).toShow("Turn 1 ends within");
    await page.reload();
    await expect(shop).toShow("2 ahead of you");
    await expect(shop.button(/Buy now/)).toBeHidden();
    await shop.inspect("store-line-waiting");

    const positionReads = shop.requests("GET", "/place").length;
    const saleReads = shop.requests("GET", sale).length;
    await expect.poll(() => shop.requests("GET", sale).length, "the page polls the sale").toBeGreaterThanOrEqual(saleReads + 2);
    expect(shop.requests("GET", "/place"), "and nothing else").toHaveLength(positionReads);
    expect(shop.requests("GET", "/place")[0].headers()).toHaveProperty("authorization");
    expect(shop.requests("GET", sale)[0].headers(), "so that a cache can answer").not.toHaveProperty("authorization");

    await stack.admin.post(`/sales/${sale}/stock`, { delta: 3 });
    await expect(shop.heading("It is your turn")).toBeVisible();
    await expect(shop).toShow("to buy.");
    await expect(page).toHaveTitle(/It is your turn/);
    await shop.inspect("store-line-called");
    await shop.button("Buy now").click();
    await expect(shop.heading("It is reserved for you")).toBeVisible();
  });
});

test.describe(() => {
  test.use({ ...phone, ...chinese });

  test("a buyer is told that they missed their turn", async ({ stack, shop }) => {
    const { sale, buyers } = await lineUp(stack, { entrants: 40, turnSeconds: 2 });
    await shop.signIn(buyers[0], `/sales/${sale}`);
    await shop.button("加入排队").click();
    await expect(shop.heading(/等待抽签/)).toBeVisible();
    await shop.inspect("store-line-draw");

    await stack.editSale(sale, { entriesCloseAt: fromNow(SECOND) });
    const turn = async () => (await stack.anonymous.get(`/api/sales/${sale}`)).turn?.number ?? 0;
    await expect.poll(turn, "the second turn starts").toBeGreaterThan(1);
    // Otherwise the line would run out, and the sale would open to all.
    await stack.editSale(sale, { paused: true });
    await expect(shop.heading("你的轮次已过")).toBeVisible();
    await expect(shop.button(/立即购买/)).toBeHidden();
    await shop.inspect("store-line-missed");
  });
});
