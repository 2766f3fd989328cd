import { readFile } from "node:fs/promises";
import { expect, type Json, test } from "../../fixtures/index.ts";

test("an admin takes orders through their steps", async ({ stack, admin }) => {
  const sale = await stack.createSale();
  const kept = await stack.order("ada", sale);
  const dropped = await stack.order("bo", sale);
  const readKept = () => stack.admin.get(`/orders/${kept}`);
  const { payBy } = await readKept();
  await admin.signIn("/orders");
  await admin.field("Buyer's or order's id").fill(kept);
  await admin.button("Find").click();
  await admin.button("Give more time").click();
  await admin.confirm("Extend");
  expect(Date.parse((await readKept()).payBy)).toBeGreaterThan(Date.parse(payBy));
  await admin.button("Record a payment").click();
  await admin.dialog.field("Your reference for the payment").fill("wire-17");
  await admin.confirm("Record $99.00");

  await admin.link("Edit details").click();
  await admin.field("Email (optional)").fill("not an address");
  await admin.button("Save").click();
  await expect(admin).toShow("Email (optional) Email must be one address");
  await admin.field("Email (optional)").fill("ada@example.com");
  await admin.button("Save").click();
  await admin.button("Fulfil").click();
  await admin.dialog.field("Tracking number (optional)").fill("1Z999");
  await admin.confirm("Mark as sent");
  await expect(admin).toShow("1Z999");
  expect(await readKept()).toEqual(expect.objectContaining({ status: "paid", contact: { email: "ada@example.com" } }));

  await admin.link("ada").click();
  await admin.button("Erase details").click();
  await admin.confirm("Erase the details");
  expect(await readKept()).not.toHaveProperty("contact");

  await admin.visit(`/orders/${dropped}`);
  await admin.button("Cancel").click();
  await admin.confirm("Cancel the order");
  await admin.button("Archive").click();
  await admin.confirm("Archive the order");
  await admin.visit("/orders");
  await admin.field("Status").selectOption("Cancelled");
  await expect(admin).toShow("No order matches");
  await admin.role("checkbox", "With archived").click();
  await expect(admin.link("bo")).toBeVisible();
});

test("lists and exports follow their pages to the end", async ({ stack, admin, page }) => {
  const sale = await stack.createSale();
  for (const buyer of ["ada", "bo", "cy", "李雷", "=1+1"]) await stack.order(buyer, sale);
  await stack.order("elsewhere", await stack.createSale());
  // The real pages are too long to fill here, so this asks for shorter ones.
  await page.addInitScript(() => {
    const realFetch = fetch;
    const shorten = (path: string) => path.replace(/\.csv\?(?!.*cursor)/, "$&limit=2&").replace("limit=25", "limit=3");
    window.fetch = (path, options) => realFetch(shorten(String(path)), options);
  });
  await admin.signIn(`/orders?sale=${sale}`);

  const whole = await stack.admin.send("GET", `/orders.csv?sale=${sale}`);
  expect(whole.status).toBe(200);
  const [download] = await Promise.all([page.waitForEvent("download"), admin.button("Export CSV").click()]);
  expect(download.suggestedFilename()).toBe("orders.csv");
  expect(await readFile(await download.path(), "utf8")).toBe(Buffer.from(await whole.arrayBuffer()).toString());
  expect(admin.requests("GET", "/orders.csv")).toHaveLength(3);

  await admin.button("Next").click();
  await expect(admin.link("ada")).toBeVisible();
  await admin.button("Previous").click();
  await expect(admin.link("李雷")).toBeVisible();

  const api = await admin.importModule<Json>("admin/api.js");
  const pages: Json[] = await api.evaluate(({ allPages }) => allPages("GET", "/orders", { limit: 1 }));
  expect(pages.flatMap(({ items }) => items)).toHaveLength(6);
});
