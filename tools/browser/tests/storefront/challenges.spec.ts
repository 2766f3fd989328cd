import { expect, type Stack, type Storefront, test } from "../../fixtures/index.ts";

// Narrower than the slider's own 320 pixels and margins, so that the page has to convert positions.
test.use({ viewport: { width: 360, height: 900 } });

const PUZZLE_WIDTH = 320;
const PIECE_WIDTH = 56;

/** Opens a new sale that has a challenge. `answer` gives the solution of the latest one that the page has fetched. */
async function openSale(stack: Stack, shop: Storefront, challenge: string) {
  const sale = await stack.createSale({ challenge });
  await shop.signIn("kim", `/sales/${sale}`);

  async function answer() {
    const reply = await shop.requests("POST", "/challenges").at(-1)?.response();
    return stack.challengeAnswer(sale, "kim", (await reply?.json())?.id);
  }
  return { answer };
}

async function buyWithPass(shop: Storefront) {
  await expect(shop).toShow("Check passed");
  await shop.button("Buy now").click();
  await expect(shop.heading("It is reserved for you")).toBeVisible();
}

for (const { kind, label } of [
  { kind: "image", label: /Type the characters/ },
  { kind: "math", label: /What is the result\?/ },
]) {
  test(`a buyer gets the ${kind} challenge wrong, then right`, async ({ stack, shop }) => {
    const { answer } = await openSale(stack, shop, kind);
    await shop.field(label).fill("-1");
    await expect(shop.button(/Buy now/)).toBeHidden();
    await shop.press("Enter");
    await expect(shop).toShow("That was not right");
    await expect(shop.field(label)).toBeFocused();
    await shop.inspect(`store-challenge-${kind}`);
    await shop.type(await answer());
    await shop.press("Enter");
    await buyWithPass(shop);
  });
}

test("a buyer solves the slider with the mouse and the keyboard", async ({ stack, shop, page }) => {
  const { answer } = await openSale(stack, shop, "slider");
  const slider = shop.role("slider", /Slide the piece/);
  await expect(slider).toBeEnabled();
  await slider.scrollIntoViewIfNeeded();
  const gapLeft = Number(await answer());
  const puzzle = await page.locator(".jigsaw").evaluate((element) => element.getBoundingClientRect());
  await page.mouse.click(puzzle.x + (puzzle.width * (gapLeft + PIECE_WIDTH / 2)) / PUZZLE_WIDTH, puzzle.y + puzzle.height / 2);
  await shop.tabTo(slider);
  await shop.press("ArrowLeft");
  expect(Math.abs(Number(await slider.inputValue()) - (gapLeft - 1))).toBeLessThanOrEqual(1);
  await shop.inspect("store-challenge-slider");
  await shop.button("Check").click();
  await buyWithPass(shop);
});

test("proof of work needs no input, and a reload keeps the pass", async ({ stack, shop, page }) => {
  await openSale(stack, shop, "work");
  await expect(shop).toShow("Check passed");
  const challenges = shop.requests("POST", "/challenges").length;
  await page.reload();
  await expect(shop).toShow("Check passed");
  expect(shop.requests("POST", "/challenges")).toHaveLength(challenges);
  await buyWithPass(shop);
});

test("a buyer who cannot see the picture passes without it", async ({ stack, shop }) => {
  await openSale(stack, shop, "image");
  await shop.button(/Check without a picture/).click();
  await buyWithPass(shop);
});

test("a sale without a challenge loads no code for one", async ({ stack, shop }) => {
  await openSale(stack, shop, "none");
  await expect(shop.button("Buy now")).toBeVisible();
  expect(shop.requests("GET").filter((request) => request.url().includes("/admission/"))).toEqual([]);
});
