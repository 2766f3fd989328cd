import { expect, test } from "../../fixtures/index.ts";

// New York's clocks go forward on 2099-03-08 and back on 2099-11-01.

test.describe(() => {
  test.use({ timezoneId: "America/New_York" });

  test("a time that is saved unchanged keeps its instant", async ({ stack, admin }) => {
    const times = { startsAt: "2099-11-01T06:30:15.25Z", endsAt: "2099-12-01T00:00:00Z" };
    const sale = await stack.createSale(times);
    await admin.signIn("/");
    for (const [zone, start] of [
      ["America/New_York", "2099-11-01T01:30:15"],
      ["Asia/Kolkata", "2099-11-01T12:00:15"],
    ]) {
      await admin.visit(`/sales/${sale}/edit`);
      await admin.field("Time zone").selectOption(zone);
      await expect(admin.field("Starts")).toHaveValue(start);
      await admin.field("Ends").fill(await admin.field("Ends").inputValue());
      await admin.field("Name").fill(zone);
      await admin.button("Save").click();
      await expect(admin.heading(zone)).toBeVisible();
      expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject(times);
    }
  });
});

test.describe(() => {
  test.use({ timezoneId: "Asia/Shanghai" });

  test("a form explains the missing and the repeated hour", async ({ stack, admin }) => {
    const sale = await stack.createSale();
    await admin.signIn(`/sales/${sale}/edit`);
    await admin.field("Time zone").selectOption("America/New_York");
    await admin.field("Starts").fill("2099-03-08T02:30");
    await admin.field("Ends").fill("2099-11-01T01:30");
    await admin.button("Save").click();
    await expect(admin).toShow("02:30 does not exist on that day in America/New_York");
    await expect(admin).toShow("01:30 comes twice on that day in America/New_York");
    await admin.inspect("console-hours");

    await admin.field("Starts").fill("2099-03-08T03:30");
    await admin.role("radio", /^The second/).click();
    await admin.button("Save").click();
    await expect(admin.heading("Launch")).toBeVisible();
    expect(await stack.admin.get(`/sales/${sale}`)).toMatchObject({ startsAt: "2099-03-08T07:30:00Z", endsAt: "2099-11-01T06:30:00Z" });
  });

  test("clocks may change by half an hour, at midnight, or by a whole day", async ({ admin }) => {
    await admin.open("/admin");
    const module = await admin.importModule<{ instantsOf(wallClock: string, zone: string): number[] }>("admin/wall_clock.js");
    const instantsOf = (wallClock: string, zone: string) =>
      module.evaluate(({ instantsOf }, [wallClock, zone]) => instantsOf(wallClock, zone), [wallClock, zone]);

    expect(await instantsOf("2027-04-04T01:45", "Australia/Lord_Howe")).toEqual(["2027-04-03T14:45Z", "2027-04-03T15:15Z"].map(Date.parse));
    expect(await instantsOf("2018-11-04T00:00", "America/Sao_Paulo")).toEqual([]);
    expect(await instantsOf("2011-12-30T12:00", "Pacific/Apia")).toEqual([]);
  });
});
