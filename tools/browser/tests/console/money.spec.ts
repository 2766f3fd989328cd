import { expect, test } from "../../fixtures/index.ts";

/** What is typed, and the minor units that it means or the words of its refusal. */
const amounts: Record<string, [string, number | RegExp][]> = {
  USD: [
    ["12", 1200],
    ["12.5", 1250],
    ["12,50", 1250],
    [".5", 50],
    ["12.", 1200],
    [" $ 19.99 ", 1999],
    ["19.99 usd", 1999],
    ["4.35", 435],
    ["1,299", 129900],
    ["1,299.50", 129950],
    ["1.299,50", 129950],
    ["1 299,50", 129950],
    ["1'299.50", 129950],
    ["1.234.567", 123456700],
    ["12,34,567.89", 123456789],
    ["１２。５", 1250],
    ["0.500", 50],
    ["90071992547409.91", 9007199254740991],
    ["90071992547409.93", /too large/],
    ["1.299", /could mean/],
    ["0.005", /at most 2/],
    ["12.3456", /at most 2/],
    ["-5", /negative/],
    ["$-5", /negative/],
    ["(5)", /negative/],
    ["1,2,3", /Enter a number/],
    ["1 2", /Enter a number/],
    ["1e3", /Enter a number/],
    ["ten", /Enter a number/],
    [".", /Enter a number/],
    ["1,299,50", /Enter a number/],
    ["€5", /in USD/],
    ["5k", /in USD/],
  ],
  JPY: [
    ["80", 80],
    ["￥8,000", 8000],
    ["80.00", 80],
    ["80.5", /whole number/],
    ["8.000", /could mean/],
  ],
  KWD: [
    ["1.299", 1299],
    ["1,5", 1500],
    ["1,299.000", 1299000],
    ["1,299", /could mean/],
  ],
};

for (const [currency, cases] of Object.entries(amounts)) {
  test.describe(currency, () => {
    test.use({ stackOptions: { parameters: { Currency: currency } } });

    test("money is read as people type it", async ({ admin }) => {
      await admin.open("/admin");
      const module = await admin.importModule<{ parseMoney(typed: string): number }>("lib/parse.js");
      for (const [typed, expected] of cases) {
        const result = await module.evaluate(({ parseMoney }, typed) => {
          try {
            return parseMoney(typed);
          } catch (refusal) {
            return (refusal as Error).message;
          }
        }, typed);
        expect.soft(result, typed).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
      }
    });
  });
}

test("a credit counts once through a lost reply and a reload", async ({ stack, admin, page }) => {
  async function askForCredit() {
    await admin.button("Add credit").click();
    await admin.dialog.field("Amount").fill("25");
  }
  await admin.signIn("/accounts");
  await admin.field("Buyer's id").fill(" ada ");
  await admin.button("Open").click();

  const restore = await admin.loseReplies("POST", /\/credits$/);
  await askForCredit();
  await admin.dialog.button("Add $25.00").click();
  await expect(admin).toShow("it may have gone through");
  restore();
  await page.reload();
  await askForCredit();
  await expect(admin).toShow("it may have gone through");
  await admin.confirm("Add $25.00");
  expect(await stack.admin.get("/accounts/ada")).toMatchObject({ balance: 2500 });

  await askForCredit();
  await admin.confirm("Add $25.00");
  await expect(admin).toShow("Balance $50.00");
});
