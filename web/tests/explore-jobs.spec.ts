// The explorer's long jobs: what they keep, how they fail, and how people share the engine.
import type { Page } from "@playwright/test";
import { button, cell, expect, moves, test } from "./fixtures";

const UNSOLVED = "/#/explore/mnk?start=8,8,5";
const JOBS = "**/api/v1/jobs";

/** Presses Keep solving, and returns the job's address once it runs. */
async function keepSolving(page: Page) {
  await expect(button(page, "Keep solving")).toBeVisible();
  const [response] = await Promise.all([
    page.waitForResponse(JOBS),
    button(page, "Keep solving").click(),
  ]);
  await expect(page.locator(".progress")).toContainText("positions");
  return `/api/v1/jobs/${((await response.json()) as { id: string }).id}`;
}

test("cancelling a solve keeps what was proved, and so does Back", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=9,9,5&move=e5&move=a1");
  const status = page.getByRole("status");
  // A slow machine may need more than the first look.
  await expect(async () => {
    await page.reload();
    await expect(button(page, "Keep solving")).toBeVisible();
    expect(await status.textContent()).toBe("X is to move, and wins");
  }).toPass({ timeout: 120_000 });
  const best = (await button(page, /^Best move/).textContent()) ?? "";
  await button(page, "Keep solving").click();
  await button(page, "Cancel").click();
  await expect(button(page, "Keep solving")).toBeVisible();
  await expect(status).toHaveText("X is to move, and wins");
  await expect(button(page, `${best.replace("Best move: ", "")} wins`)).toBeVisible();

  await button(page, /^Best move/).click();
  await expect(moves(page)).toHaveCount(3);
  await page.goBack();
  await expect(status).toHaveText("X is to move, and wins");
  await expect(page.locator(".progress")).toHaveCount(0);
});

test("a solve that fails can be tried again", { tag: "@server" }, async ({ page }) => {
  await page.route(JOBS, (route) => route.fulfill({ status: 500, json: { error: "it broke" } }));
  await page.goto("/#/explore/mnk");
  await expect(page.getByText("It broke.")).toBeVisible();
  await page.unroute(JOBS);
  await button(page, "Try again").click();
  await expect(page.getByRole("status")).toHaveText("X is to move, and draws");
  await expect(page.locator(".problem")).toHaveCount(0);
});

test("an error goes by itself when the server is back", { tag: "@server" }, async ({ page }) => {
  for (const [lost, start] of [
    [JOBS, "3,3,3"],
    ["**/api/v1/**", "3,3,3:b2"],
  ] as const) {
    await page.route(lost, (route) => route.abort());
    await page.goto(`/#/explore/mnk?notation=2&start=${start}`);
    await expect(page.getByText("The server cannot be reached.")).toBeVisible();
    await page.unroute(lost);
    await expect(page.getByRole("status")).toHaveText(/draws/);
    await expect(page.locator(".problem")).toHaveCount(0);
  }
});

test("a refused move's error goes with the next move", async ({ page }) => {
  await page.goto("/#/explore/mnk");
  await page.getByLabel("Type a move").fill("z9");
  await button(page, "Play").click();
  await expect(page.locator(".problem")).toBeVisible();
  await cell(page, "b2").click();
  await expect(moves(page)).toHaveCount(1);
  await expect(page.locator(".problem")).toHaveCount(0);
});

test(
  "one person's solve stops nobody else, and ends with a reload",
  { tag: "@server" },
  async ({ page, context, request }) => {
    await page.goto(UNSOLVED);
    const job = await keepSolving(page);
    const state = async () => ((await (await request.get(job)).json()) as { state: string }).state;
    const other = await context.newPage();
    await other.goto("/#/explore/mnk");
    await expect(other.getByRole("status")).toHaveText("X is to move, and draws");
    expect(await state()).toBe("running");
    await page.reload();
    await expect.poll(state).toBe("done");
  },
);

test("a measurement's readings stay, also after a reload", async ({ page }) => {
  await page.goto("/#/explore/qnim?start=3");
  await page.getByLabel("Type a move").fill("h,h,x");
  await button(page, "Play").click();
  const readings = page.locator(".reading");
  await expect(readings).toHaveCount(3);
  const shown = await readings.allTextContents();
  await page.reload();
  await expect(readings).toHaveText(shown);
  for (const [back, count] of ["0", "1", "2"].entries()) {
    await page.goto(`/#/explore/qnim?start=3&move=h,h,x>${count}`);
    await expect(readings).toHaveCount(3);
    await expect(readings.filter({ hasText: "comes back" })).toHaveCount(back);
  }
});
