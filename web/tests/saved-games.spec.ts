// No game is lost to a new game, a second tab or a late reply, and no error outlives its cause.
import type { Page } from "@playwright/test";
import { button, cell, expect, move, moves, startGame, test } from "./fixtures";
import { holdRequest } from "./steps";

function listed(page: Page, name = "Unfinished games") {
  return page.getByRole("list", { name, exact: true }).getByRole("listitem");
}

function openList(page: Page) {
  return page.getByRole("link", { name: "Your games" }).click();
}

test("a new game leaves the others in the list, where a removal can be undone", async ({
  page,
}) => {
  await startGame(page, "mnk?start=3,3,3");
  await move(page, () => cell(page, "b2").click());
  await startGame(page, "tactics?start=1x1");
  await move(page, () => cell(page, "a1").click());
  await startGame(page, "qnim");
  await openList(page);
  await expect(listed(page)).toHaveText([/^Quantum Nim/, /^Tic-tac-toe O to move.* 1 move /]);
  await expect(listed(page, "Finished games")).toHaveText([/^Tactics Player 2 wins/]);
  await button(page, "Remove Tic-tac-toe").click();
  await button(page, "Remove Quantum Nim").click();
  await expect(listed(page)).toHaveCount(0);
  await button(page, "Put it back").click();
  await button(page, "Put it back").click();
  await page.goto("/");
  await listed(page, "Go on playing").getByText("Tic-tac-toe").click();
  await expect(moves(page)).toHaveText([/b2/]);
});

test("an older app's game joins the list once", async ({ page }) => {
  const game = { game: "mnk", start: "3,3,3", flags: {}, seed: "7", players: ["human", "easy"] };
  await page.goto("/");
  await page.evaluate(
    ([first, second]) => {
      localStorage.setItem("pencil-1-game", JSON.stringify(first));
      localStorage.setItem("pencil-2-game", JSON.stringify(second));
    },
    [
      { ...game, moves: [] },
      { ...game, notation: 2, moves: [{ move: "b2" }, { move: "a1" }] },
    ],
  );
  await page.goto("/#/play");
  await expect(moves(page)).toHaveText([/b2/, /a1/]);
  await expect(page.locator(".seats")).toContainText("Easy engine");
  await page.reload();
  await openList(page);
  await expect(listed(page)).toHaveCount(1);
});

test("two tabs on one game follow each other", async ({ page, context }) => {
  await startGame(page, "mnk?start=3,3,3");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("status")).toHaveText("X to move");
  for (const name of ["b2", "a1"]) await move(page, () => cell(page, name).click());
  await expect(moves(other)).toHaveCount(2);
  await move(page, () => cell(other, "c3").click());
  await page.reload();
  await expect(moves(page)).toHaveText([/b2/, /a1/, /c3/]);
  await openList(other);
  await button(other, "Remove Tic-tac-toe").click();
  await expect(page.getByRole("alert")).toContainText("does not have that game");
});

test("a game goes on, with a warning, in a browser that stores nothing", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await startGame(page, "mnk?start=3,3,3");
  await move(page, () => cell(page, "b2").click());
  await expect(page.getByText(/This browser cannot store the game/)).toBeVisible();
});

test("a double click on Start makes one game, and plays no move", async ({ page }) => {
  await page.goto("/#/new/mnk?start=9,9,5");
  await button(page, "Start").dblclick({ delay: 100 });
  await expect(page.getByRole("status")).toHaveText("Your turn");
  await openList(page);
  await expect(listed(page)).toHaveText([/ 0 moves /]);
});

test("an error on a form or a board goes with its cause", async ({ page }) => {
  await page.goto("/#/new/mnk?start=3,3");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).not.toBeEmpty();
  await button(page, "Gomoku").click();
  await expect(page.getByRole("alert")).toBeEmpty();

  await startGame(page, "mnk?start=3,3,3:b2");
  await cell(page, "b2").click();
  await expect(page.getByRole("alert")).toContainText("already taken");
  await page.getByLabel("Type a move").fill("z9");
  await expect(page.getByRole("alert")).toBeEmpty();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("z9");
  await button(page, "Dismiss the error").click();
  await expect(page.getByRole("alert")).toBeEmpty();
});

test.describe("with a slow or failing server", { tag: "@server" }, () => {
  test("a late reply changes neither a new game nor newer moves", async ({ page, context }) => {
    await startGame(page, "mnk?start=3,3,3");
    const other = await context.newPage();
    await other.goto(page.url());
    const held = await holdRequest(page, "/tables");
    await cell(page, "a1").click();
    await held.sent();
    await expect(cell(page, "a1")).toHaveAccessibleName("a1, being played");
    await startGame(page, "qnim");
    for (const name of ["b2", "c3"]) await move(other, () => cell(other, name).click());
    await expect
      .poll(() => page.evaluate(() => JSON.stringify(localStorage)))
      .toContain(String.raw`\"c3\"`);
    await held.release();
    await move(other, () => cell(other, "a3").click());
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Quantum Nim");
    await other.reload();
    await expect(moves(other)).toHaveText([/b2/, /c3/, /a3/]);
  });

  test("a double click makes one room, which the list leads back to", async ({ page }) => {
    let created = 0;
    page.on("request", (request) => request.url().endsWith("/rooms") && ++created);
    await page.goto("/#/new/mnk");
    await page.getByText("Online", { exact: true }).click();
    await button(page, "Create the room").dblclick();
    await expect(page.getByRole("status")).toBeVisible();
    const room = page.url();
    await openList(page);
    await listed(page).getByText("Tic-tac-toe").click();
    await expect(page).toHaveURL(room);
    expect(created).toBe(1);
  });

  test("a room that an older app had a seat in is listed until it is removed", async ({ page }) => {
    await page.goto("/");
    await page.evaluate(() => localStorage.setItem("pencil-1-seat-a1", '{"seat":0,"token":"t"}'));
    await page.goto("/#/games");
    await expect(listed(page).getByRole("link")).toHaveAttribute("href", "#/room/a1");
    await button(page, "Remove A room").click();
    await page.reload();
    await expect(page.getByText("This browser has no games yet.")).toBeVisible();
    expect(await page.evaluate(() => localStorage.getItem("pencil-1-seat-a1"))).not.toBeNull();
  });

  test("a move that was not sent is reported until the server is back", async ({ page }) => {
    await startGame(page, "mnk?start=3,3,3");
    await page.route("**/api/**", (route) => route.abort());
    await cell(page, "b2").click();
    await expect(page.getByRole("alert")).toHaveText("The server cannot be reached.");
    await expect(cell(page, "b2")).toHaveAccessibleName("b2, empty");
    await page.unroute("**/api/**");
    await expect(page.getByRole("alert")).toBeEmpty();
    await move(page, () => cell(page, "b2").click());
  });

  test("the engine moves after a restart has lost its job", async ({ page, server }) => {
    await startGame(page, "mnk?start=3,3,3", "Against the engine");
    const poll = await holdRequest(page, "/jobs/*");
    await cell(page, "b2").click();
    await poll.sent();
    await server.kill();
    await server.start();
    poll.resume();
    await expect(moves(page)).toHaveCount(2);
    await expect(page.getByRole("alert")).toBeEmpty();
  });

  test("an undo holds although the engine's reply arrives first", async ({ page }) => {
    await startGame(page, "mnk?start=3,3,3", "Against the engine");
    // Playwright lets every held request go once a page has no route left.
    await page.route("**/api/**", (route) => route.fallback());
    const job = await holdRequest(page, "/jobs");
    await move(page, () => cell(page, "b2").click());
    await job.sent();
    const undo = await holdRequest(page, "/tables");
    await button(page, "Undo").click();
    await undo.sent();
    const replied = page.waitForEvent("requestfinished", (one) => one.url().endsWith("/tables"));
    await job.release();
    await replied;
    await undo.release();
    await expect(moves(page)).toHaveCount(0);
    await expect(page.getByRole("status")).toHaveText("Your turn");
  });

  test("the engine's failure is shown, and ends when the server is back", async ({ page }) => {
    await startGame(page, "mnk?start=3,3,3", "Against the engine");
    await page.route("**/jobs", (route) => route.abort());
    await cell(page, "b2").click();
    await expect(page.getByRole("status")).toHaveText("The engine could not move");
    await expect(page.getByRole("alert")).toHaveText("The server cannot be reached.");
    await page.unroute("**/jobs");
    await expect(moves(page)).toHaveCount(2);
    await expect(page.getByRole("alert")).toBeEmpty();
  });
});
