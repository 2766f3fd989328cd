import { expect, fromNow, HOUR, test, timeBetween } from "../../fixtures/index.ts";

test("an admin blocks a network, and lifts the block", async ({ admin }) => {
  await admin.signIn("/blocks");
  await admin.button("Add a block").click();
  await admin.dialog.field("What to block").selectOption("A network");
  await admin.dialog.field("Address or range").fill("203.0.113.9/24");
  await admin.confirm("Block");
  await expect(admin).toShow("203.0.113.0/24");
  await admin.button(/^Lift/).click();
  await admin.confirm("Lift the block");
  await expect(admin).toShow("Nobody is blocked.");
});

test("an admin blocks a suspect from a sale's page", async ({ stack, admin }) => {
  const sale = await stack.createSale({ challenge: "work", admission: "queue" });
  for (let i = 0; i < 40; i++) {
    await stack.buyer(`buyer-${i}`).send("POST", `/api/sales/${sale}/challenges`);
    await stack.buyer("bot").send("POST", `/api/sales/${sale}/passes`, { challengeId: "made-up", answer: "1" });
  }
  await admin.signIn(`/sales/${sale}`);
  await expect(admin).toShow("the typical entrant failed 0");
  await admin.inspect("console-suspects");
  await admin.button("Block").click();
  await expect(admin.dialog.root).toHaveAccessibleName("Block bot?");
  await admin.confirm("Block");

  await admin.visit("/blocks");
  await expect(admin.button(/^Lift/)).toBeVisible();
  const { items } = await stack.admin.get("/blocks");
  expect(items).toMatchObject([{ buyer: "bot" }]);
  expect(timeBetween(items[0].expiresAt, fromNow(24 * HOUR))).toBeLessThan(HOUR);
});
