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

// X wins at once here, but some of the other moves take very long to solve.
const WON = "/#/explore/mnk?start=15,15,5:h8a1i8a15j8o1";

test("a search that is cut short takes nothing back", { tag: "@server" }, async ({ page }) => {
  await page.goto(WON);
  await expect(button(page, "Keep solving")).toBeVisible();
  const winning = page.getByRole("group", { name: "Winning" });
  const proved = (await winning.textContent()) ?? "";
  // This is the answer of a search that was cancelled before it had proved the win again.
  const unknown = { outcome: "unknown", best_move: null, limit: "cancelled", nodes: 1, seconds: 0 };
  await page.route("**/api/v1/jobs/*", async (route) => {
    const job = (await (await route.fetch()).json()) as { result?: { moves: { move: string }[] } };
    const moves = job.result?.moves.map(({ move }) => ({ move, outcome: "unknown" }));
    await route.fulfill({ json: moves ? { ...job, result: { ...unknown, moves } } : job });
  });
  await keepSolving(page);
  await button(page, "Cancel").click();
  await expect(button(page, "Keep solving")).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("X is to move, and wins");
  await expect(winning).toHaveText(proved);
  await expect(button(page, /^Best move/)).toBeVisible();
});

test("a result outlasts Cancel, and a visit to another position", async ({ page }) => {
  await page.goto(WON);
  await button(page, "Keep solving").click();
  await button(page, "Cancel").click();
  await expect(button(page, "Keep solving")).toBeVisible();
  const basis = (await page.getByText(/^Proved by/).textContent()) ?? "";
  await button(page, /^Best move/).click();
  await expect(moves(page)).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole("status")).toHaveText("X is to move, and wins");
  await expect(page.getByText(/^Proved by/)).toHaveText(basis);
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
  for (const back of [1, 2]) {
    await page.goto(`/#/explore/qnim?start=3&move=h,h,x>${back}`);
    await expect(readings).toHaveCount(3);
    await expect(readings.filter({ hasText: "comes back" })).toHaveCount(back);
  }
});
