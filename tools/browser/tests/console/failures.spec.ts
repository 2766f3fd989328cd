import { expect, test } from "../../fixtures/index.ts";

test("the console says when things are missing or the server is down", async ({ admin }) => {
  await admin.signIn("/sales/nothing");
  await expect(admin).toShow("This does not exist");

  const restore = await admin.loseReplies("GET", /\/api\/admin\/sales/);
  await admin.visit("/sales");
  await expect(admin).toShow("The server did not answer");
  await admin.inspect("console-down");
  restore();
  await expect(admin).toShow("There are no sales yet");

  await admin.visit("/");
  await expect(admin).toShow("No sale is running");
  await admin.inspect("console-empty");
});

test("a change that the gate has missed is said to be saved and not yet in force", async ({ stack, admin, page }) => {
  const small = await stack.createSale({ group: "runner", label: "S" });
  const large = await stack.createSale({ group: "runner", label: "L" });
  const rehearsal = await stack.createSale({ group: "runner", test: true });
  await admin.signIn(`/sales/${small}`);
  await admin.button("Pause").click();
  await stack.setRedisDown(true);
  await admin.dialog.button("Pause the sale").click();
  await expect(admin).toShow("Saved, but not yet in force");
  await admin.inspect("console-not-in-force");
  await admin.dialog.button("Back").click();
  await expect(admin).toShow("may not be in force yet");
  await admin.inspect("console-unconfirmed");
  expect(await admin.root.innerText()).not.toContain("Sale paused.");
  expect(await stack.admin.get(`/sales/${rehearsal}`), "a test sale is no size of a real one").toMatchObject({ paused: false });

  await admin.link("Edit").click();
  await admin.field("Limit for each buyer").fill("3");
  await admin.button("Save").click();
  await expect(admin).toShow("Saved, but not yet in force");
  for (const size of [small, large]) expect(await stack.admin.get(`/sales/${size}`)).toMatchObject({ limitPerBuyer: 3 });

  // The functions may take a moment to trust Redis again, so it can take several tries.
  await stack.setRedisDown(false);
  const saveAgain = async () => {
    expect(await admin.root.innerText(), "a repeat is no conflict with itself").not.toContain("Someone else changed this");
    await page.evaluate(() => location.hash.endsWith("/edit") && document.querySelector("form")?.requestSubmit());
    return page.url();
  };
  await expect.poll(saveAgain, "a repeat succeeds").not.toMatch(/\/edit$/);
  await expect(admin.heading(/^Launch/)).toBeVisible();
  await expect(admin).not.toShow("may not be in force yet");
});

test.describe(() => {
  test.use({ stackOptions: { denyAws: "AdminFunction" } });

  test("a permanent fault has a request id, and no offer to try again", async ({ admin }) => {
    await admin.signIn("/orders");
    await expect(admin).toShow("repeating the request will not fix");
    await expect(admin).toShow(/\(request \d+\)/);
    await expect(admin.button(/Try again/)).toBeHidden();
    await admin.inspect("console-internal");
  });
});
