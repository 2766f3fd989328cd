import { expect, type Json, test } from "../fixtures/index.ts";

test("a message takes its plural form and its values, which stay text", async ({ admin }) => {
  await admin.open("/admin");
  const i18n = await admin.importModule<Json>("lib/i18n.js");
  const texts = await i18n.evaluate(({ language, t }) => {
    language.messages["{count} left"] = { one: "The last one{-count}", other: "{count} remain" };
    return [
      t("{count} left", { count: 1 }),
      t("{count} left", { count: 1200 }),
      t("Open|button"),
      t("{field} is now {value}", { field: "{value} $& a|b", value: 5 }),
    ];
  });
  expect(texts).toEqual(["The last one", "1,200 remain", "Open", "{value} $& a|b is now 5"]);
});
