import { expect, test } from "../../fixtures/index.ts";

test("the console works by keyboard alone", async ({ stack, admin, page }) => {
  const sale = await stack.createSale();
  await admin.open("/admin");
  await admin.tabTo(admin.field("Admin token"));
  await admin.inspect("console-sign-in");
  await page.keyboard.insertText(stack.adminToken("dana"));
  await admin.press("Enter");
  await admin.tabTo(admin.link("Launch").first());
  await admin.press("Enter");
  await expect(admin.heading("Launch")).toBeFocused();

  const restock = admin.button("Restock");
  await expect(restock).toBeEnabled();
  await admin.tabTo(restock);
  await admin.press("Enter");
  await expect(admin.dialog.root).toHaveAccessibleName(/Change the stock/);
  await admin.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await expect(restock, "the focus goes back").toBeFocused();

  await admin.press("Space");
  await expect(admin.dialog.root).toHaveAccessibleName(/Change the stock/);
  await admin.press("Tab", "Tab", "Tab", "Enter");
  await expect(admin.dialog.field("Units")).toBeFocused();
  await expect(admin.dialog.field("Units")).toHaveAttribute("aria-invalid", "true");
  await admin.press("5", "Enter");
  await expect(admin).toShow("Stock changed.");
  expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject({ stock: 15 });
});

test("a read-only token can only look", async ({ stack, admin }) => {
  const sale = await stack.createSale();
  const order = await stack.paidOrder("ada", sale);
  await admin.signIn("/", { name: "auditor", scope: "read" });
  await expect(admin).toShow("Your token is read-only");

  for (const [route, button] of [
    ["/sales", "Create a sale"],
    [`/sales/${sale}`, "Edit"],
    [`/sales/${sale}/edit`, "Save"],
    [`/orders/${order}`, "Refund"],
    ["/accounts/ada", "Add credit"],
    ["/products", "Add a product"],
    ["/blocks", "Add a block"],
    ["/webhooks", "Add a webhook"],
    ["/upkeep", "Reconcile now"],
  ]) {
    await admin.visit(route);
    await expect(admin.button(button), route).toBeDisabled();
  }
  await admin.button("Audit the money").click();
  await expect(admin).toShow("Done. Orders: 1. Accounts: 1. Problems: 0.");
});

test("the console says what a role may do", async ({ stack, admin }) => {
  const order = await stack.paidOrder("ada", await stack.createSale());
  await admin.open(`/admin#token=${stack.adminToken("ian", "intern")}`);
  await expect(admin).toShow("That token's scope names no role");
  await expect(admin.role("navigation")).toBeHidden();

  await admin.signIn(`/orders/${order}`, { name: "wen", scope: "warehouse" });
  await expect(admin).toShow("Your role is warehouse");
  await expect(admin.button("Fulfil")).toBeVisible();
  await admin.inspect("console-warehouse");
  await admin.visit("/webhooks");
  await expect(admin).toShow("Your token does not allow this.");
});
