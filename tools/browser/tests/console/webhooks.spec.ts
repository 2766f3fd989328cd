import { chinese, expect, phone, test } from "../../fixtures/index.ts";

test("an admin adds a webhook, resends its events and deletes it", async ({ stack, admin, serve }) => {
  const receiver = await serve();
  await admin.signIn("/webhooks");
  await admin.button("Add a webhook").click();
  await admin.dialog.field("Address").fill(receiver);
  await admin.dialog.button("Add the webhook").click();
  await expect(admin.dialog).toShow("whsec_");
  await admin.confirm("I have saved it");

  await stack.order("ada", await stack.createSale());
  await admin.link(receiver).click();
  await admin.button("Resend all that failed").click();
  await admin.confirm("Send them again");
  await expect(admin).toShow("Events queued again: 0.");
  await expect(admin).toShow("order.created");
  await admin.button("Resend").first().click();
  await admin.confirm("Send it again");

  await admin.button("Delete").click();
  await admin.confirm("Delete the webhook");
  await expect(admin).toShow("There are no webhooks.");
});

for (const { look, device, words } of [
  { look: "desktop", device: {}, words: { off: "Turned off", turnOn: "Turn on again", confirm: "Turn it on", on: "Webhook turned on." } },
  {
    look: "phone",
    device: { ...phone, ...chinese },
    words: { off: "已停用", turnOn: "重新启用", confirm: "确认启用", on: "Webhook 已启用。" },
  },
]) {
  test.describe(look, () => {
    test.use(device);

    test("a webhook that a 410 has turned off can be turned on", async ({ stack, admin, serve }) => {
      let status = 410;
      const receiver = await serve((_, response) => response.writeHead(status).end());
      const { id } = await stack.admin.create("/webhooks", { url: receiver });
      await stack.order("ada", await stack.createSale());
      await expect.poll(async () => (await stack.admin.get(`/webhooks/${id}`)).disabledAt).toBeTruthy();

      await admin.signIn("/webhooks");
      await expect(admin).toShow(words.off);
      await admin.link(receiver).click();
      await expect(admin).toShow("410 Gone");
      await expect(admin).toShow("order.created");
      await admin.inspect(`console-${look}-webhook-off`);

      status = 200;
      await admin.button(words.turnOn).click();
      await admin.confirm(words.confirm);
      await expect(admin).toShow(words.on);
      await expect(admin).not.toShow("410 Gone");
    });
  });
}
