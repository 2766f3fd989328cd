import { type AdminConsole, expect, fromNow, HOUR, type Json, MINUTE, type Stack, test, timeBetween } from "../../fixtures/index.ts";

async function salesByLabel(stack: Stack): Promise<Record<string, Json>> {
  const { items } = await stack.admin.get("/sales");
  const sales = Object.fromEntries(items.map((sale: Json) => [sale.label, sale]));
  expect(Object.keys(sales), "no size is made twice").toHaveLength(items.length);
  return sales;
}

async function fillTwoSizes(admin: AdminConsole) {
  await admin.field("Sale price").fill("$1,079.5");
  await admin.field("Size (optional)").fill("EU 42");
  await admin.field("Units").fill("3");
  await addSize(admin, 2, { label: "EU 43", units: "1,000" });
}

async function addSize(admin: AdminConsole, number: number, { label, units }: { label: string; units: string }) {
  await admin.button("Add a size").click();
  await expect(admin.field(`Size ${number}`)).toBeFocused();
  await admin.field(`Size ${number}`).fill(label);
  await admin.field(`Units of size ${number}`).fill(units);
}

test.describe(() => {
  test.use({ clockError: -72 * HOUR });

  test("an admin creates a sale, watches it and refunds an order", async ({ stack, admin }) => {
    await admin.signIn("/products");
    await admin.link("Add a product").click();
    await admin.field("Name").fill("Trail runner");
    await admin.field("SKU").fill("trail/runner");
    await admin.field("Usual price").fill("1299");
    await admin.button("Add the product").click();
    await admin.link("Put on sale").click();
    await fillTwoSizes(admin);
    await admin.field("Starts").fill("2999-01-01T09:00");
    await admin.button("Create the sale").click();
    await expect(admin).toShow("The end must be after the start.");
    await admin.field("Ends").fill("2999-01-02T09:00");
    await admin.button("Create the sale").dblclick();
    await admin.button("Start now").click();
    await admin.confirm("Start the sale");

    const sales = await salesByLabel(stack);
    const { "EU 42": small, "EU 43": large } = sales;
    expect(Object.keys(sales)).toHaveLength(2);
    expect(small.stock).toBe(3);
    expect(large).toMatchObject({ group: small.group, price: 107950, listPrice: 129900, stock: 1000 });
    expect(timeBetween(large.startsAt, fromNow(0)), "now is by the server's clock").toBeLessThan(HOUR);

    await expect(admin).toShow("0 of 3 units taken");
    const order = await stack.paidOrder("ada", small.id);
    await stack.order("bo", small.id);
    await expect(admin).toShow("2 of 3 units taken");
    await expect(admin.role("img", /to 2 at/)).toBeVisible();
    await expect(admin).toShow("Ledger Left 1 Unpaid 1 Paid 1 Stock 3 Gate Left 1 Queued 0");

    await admin.visit(`/orders/${order}`);
    await admin.button("Refund").click();
    await admin.dialog.field("Amount").fill("2000");
    await admin.press("Enter");
    await expect(admin).toShow("Enter at most $1,079.50.");
    await admin.dialog.field("Amount").fill("79,50");
    await admin.confirm("Refund $79.50");
    await expect(admin).toShow("Partly refunded");
    expect(await stack.admin.get("/accounts/ada")).toMatchObject({ balance: 7950 });
    await admin.button("Refund").click();
    await admin.confirm("Refund $1,000.00");
    await expect(admin).toShow("Refunded");
    expect(await stack.admin.get("/accounts/ada")).toMatchObject({ balance: 107950 });
  });
});

test("creating sizes carries on after a lost reply", async ({ stack, admin }) => {
  await admin.signIn(`/sales/-/new?sku=${await stack.createProduct()}`);
  await fillTwoSizes(admin);
  await addSize(admin, 3, { label: "eu 42 ", units: "5" });
  await admin.button("Create the sale").click();
  await expect(admin).toShow("There is already a size of this name.");
  await admin.field("Size 3").fill("EU 44");

  const restore = await admin.loseReplies("POST", /\/api\/admin\/sales$/, { after: 1 });
  await admin.button("Create the sale").click();
  await expect(admin).toShow("1 of 3 sizes are created");
  await expect(admin.button(/^Carry on/)).toBeEnabled();
  restore();
  await admin.button(/^Carry on/).click();
  await expect(admin.heading(/EU 42/)).toBeVisible();
  const sales = await salesByLabel(stack);
  expect(Object.keys(sales)).toHaveLength(3);
  expect(sales["EU 44"].group).toBe(sales["EU 42"].group);
});

test("an admin pauses, restocks and edits sizes", async ({ stack, admin }) => {
  const small = await stack.createSale({ group: "drop", label: "S" });
  const medium = await stack.createSale({ group: "drop", label: "M" });
  await admin.signIn(`/sales/${small}`);
  await admin.button("Pause").click();
  await admin.confirm("Pause the sale");
  expect(await stack.admin.get(`/sales/${medium}`)).toMatchObject({ phase: "paused" });

  await admin.button("Restock").click();
  await admin.dialog.field("Change").selectOption("Remove");
  await admin.dialog.field("Units").fill("11");
  await admin.dialog.button("Remove 11").click();
  await expect(admin.dialog.role("alert")).toBeVisible();
  await admin.dialog.field("Units").fill("4");
  await admin.confirm("Remove 4");
  expect(await stack.admin.get(`/sales/${small}`)).toMatchObject({ stock: 6 });

  await admin.link("Edit").click();
  await admin.field("Size (optional)").fill("XS");
  await admin.field("Who gets to buy").selectOption("queue");
  await admin.field("Seconds in a turn").fill("45");
  await admin.button("Save").click();
  await expect(admin.heading("Launch · XS")).toBeVisible();
  expect(await stack.admin.get(`/sales/${medium}`)).toMatchObject({ label: "M", admission: "queue", turnSeconds: 45 });
});

test("a form keeps what was typed through a conflict", async ({ stack, admin }) => {
  const sale = await stack.createSale();
  await admin.signIn(`/sales/${sale}/edit`);
  await admin.field("Name").fill("Mine");
  await stack.editSale(sale, { name: "Theirs", shippingFee: 500 });
  await admin.button("Save").click();
  await expect(admin).toShow("Name is now Theirs Shipping fee is now $5.00");
  await admin.inspect("console-conflict");
  await expect(admin.field("Name")).toHaveValue("Mine");
  expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject({ name: "Theirs" });

  await admin.button("Save").click();
  await expect(admin.heading("Mine")).toBeVisible();
  expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject({ name: "Mine", shippingFee: 500 });
  expect(admin.requests("PATCH", `/sales/${sale}`)[1].postDataJSON()).toEqual({ name: "Mine", version: 2 });
});

test("an admin adds a size, ends the sale and deletes its product", async ({ stack, admin }) => {
  const sku = await stack.createProduct();
  const first = await stack.createSale({ sku, label: "S" });
  await admin.signIn(`/sales/${first}`);
  await admin.link("Add sizes").click();
  await admin.field("Size").fill("M");
  await admin.field("Units").fill("2");
  await admin.button("Create the sale").click();
  await expect(admin.heading("Launch · M")).toBeVisible();
  const sales = await salesByLabel(stack);
  expect(sales.M).toMatchObject({ group: first, startsAt: sales.S.startsAt });

  await admin.button("Repair the gate").click();
  await expect(admin).toShow("holds restored: 0");
  await admin.button("End now").click();
  await admin.confirm("End the sale");
  expect(timeBetween((await salesByLabel(stack)).S.endsAt, fromNow(0))).toBeLessThan(10 * MINUTE);
  await admin.button("Delete").click();
  await admin.confirm("Delete the sale");
  expect(await salesByLabel(stack)).not.toHaveProperty("M");

  await admin.visit("/upkeep");
  await admin.button("Reconcile now").click();
  await expect(admin).toShow("Done. Sales checked:");
  await admin.visit(`/products/${sku}`);
  await admin.role("checkbox", "Show in the storefront's catalogue").click();
  await admin.button("Save").click();
  await expect(admin).toShow("Unlisted");
  await admin.link("Trail runner").click();
  await admin.button("Delete").click();
  await admin.confirm("Delete the product");
  await expect(admin).toShow("There are no products yet.");
});
