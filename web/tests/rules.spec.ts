// The page states the rules in force, why a control is disabled, and why a game ended.
import type { Page } from "@playwright/test";
import { button, cell, expect, move, moves, startGame, test } from "./fixtures";
import { typeMove } from "./steps";

function ruleNames(page: Page) {
  return page.getByRole("list", { name: "Rules in force" }).getByRole("listitem");
}

function loadRecord(page: Page, text: string) {
  return page
    .getByLabel("Load a record")
    .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("each named variant can be chosen, and its page names it and its rules", async ({ page }) => {
  for (const [game, variant, names] of [
    ["tactics", "Cram", ["5 × 5", "Runs of 2", "The last move wins"]],
    ["tactics", "TacTix", ["6 × 6", "Runs of any length", "The last move loses"]],
    ["mnk", "Tic-tac-toe", ["3 × 3", "3 in a row"]],
    ["mnk", "Gomoku", ["15 × 15", "5 in a row"]],
    ["mnk", "Renju", ["15 × 15", "5 in a row", "X has forbidden moves"]],
    ["mnk", "Qubic", ["4 × 4 × 4", "4 in a row"]],
  ] as const) {
    await page.goto(`/#/new/${game}`);
    await button(page, variant).click();
    await expect(button(page, variant)).toHaveAttribute("aria-pressed", "true");
    await button(page, "Start").click();
    await expect(page.getByRole("status")).toHaveText("Your turn");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(variant);
    await expect(ruleNames(page)).toHaveText([...names]);
  }
});

test("How to play and the result follow the chosen rules", async ({ page }) => {
  await page.goto("/#/new/tactics?start=1x2");
  await page.getByLabel("Whoever moves last wins").check();
  await button(page, "Start").click();
  await page.locator("summary", { hasText: "How to play" }).click();
  await expect(page.locator(".rule-summary")).toContainText("Whoever makes the last move wins.");
  await expect(page.locator("main")).not.toContainText("loses");
  await typeMove(page, "a1-b1");
  await expect(page.getByRole("status")).toHaveText("You win");
  await expect(page.locator(".reason")).toHaveText(
    "No move is left. Player 1 made the last move, which wins.",
  );
});

test("Saaguan's rules say how many robots the corridor holds", async ({ page }) => {
  await startGame(page, "saaguan");
  await page.locator("summary", { hasText: "How to play" }).click();
  await expect(page.locator(".rule-summary")).toContainText(
    "in the corridor. You cannot add one while you have 2 there.",
  );
});

test("the explorer names the rules", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=4,4,3&flag.weak=");
  await expect(ruleNames(page)).toHaveText(["4 × 4", "3 in a row", "Only X's lines count"]);
});

test("a room names the rules", { tag: "@server" }, async ({ page }) => {
  await startGame(page, "sprouts?start=3&flag.misere=", "Online");
  await expect(ruleNames(page).last()).toHaveText("The last move loses");
});

test("the example move is legal in every game", async ({ page }) => {
  for (const game of [
    "sprouts?start=6",
    "tactics?flag.runs=2-2",
    "mnk?start=4^3",
    "qnim?start=2",
    "saaguan?flag.board=mini-hex",
  ]) {
    await startGame(page, game);
    const example = await page.getByLabel("Type a move").getAttribute("placeholder");
    await typeMove(page, example?.replace("Type a move: ", "") ?? "");
  }
});

test("a disabled control says why", async ({ page }) => {
  await startGame(page, "qnim?start=2");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Undo").click({ force: true });
  await expect(page.getByText("You have no move to take back.")).toBeVisible();
  await expect(page.getByText("The first stick of a circuit takes no cx.")).toBeVisible();
  await button(page, /^X/).click();
  await expect(button(page, /^H /)).toBeDisabled();
  await expect(button(page, /^H /)).toHaveAccessibleDescription(/takes no h/);
  await button(page, /^H /).click({ force: true });
  await expect(page.getByText("The last stick of a circuit takes no h.")).toBeVisible();

  await startGame(page, "saaguan?flag.board=mini-octa&start=red=a4W,g4W");
  await page.locator("[data-cell=d7]").click();
  await expect(page.getByRole("alert")).toHaveText("Red already has two robots in the corridor.");
  await button(page, /^Red robot on a4/).click();
  await expect(page.getByRole("alert")).toBeEmpty();
  await expect(button(page, /Forward/)).toBeDisabled();
  await expect(button(page, /Forward/)).toHaveAccessibleDescription(/off the board/);
  await button(page, /Forward/).click({ force: true });
  await expect(button(page, "Take one back")).toHaveCount(0);
  await expect(page.getByText("Red a4 would advance off the board.")).toBeVisible();

  await startGame(page, "mnk?start=15,15,5:f8a1g8a3h6a5h7a7&flag.renju=");
  await expect(cell(page, "h8")).toHaveAccessibleName(/forbidden/);
  await cell(page, "h8").click();
  await expect(page.getByRole("alert")).toContainText("forbidden to X");
});

test("a record that ends in a forfeit is a finished game", async ({ page }) => {
  await page.goto("/");
  await loadRecord(page, "pencil-record 2\ngame mnk\nstart 3,3,3\nmove b2\nforfeit out of time\n");
  await expect(page.getByRole("status")).toHaveText("X wins");
  await page.reload();
  await expect(page.locator(".reason")).toHaveText("O forfeited the game: out of time.");
  await cell(page, "a1").click({ force: true });
  await expect(page.getByText("The game is over.")).toBeVisible();
  await button(page, "Undo the forfeit").click();
  await expect(page.getByRole("status")).toHaveText("O to move");
  await expect(moves(page)).toHaveCount(1);
});

test("Saaguan's hint leaves the robots where they are, and can be dismissed", async ({ page }) => {
  await startGame(page, "saaguan?flag.board=mini-octa&start=red=d6S,b4E,f4NW blue=d4N* hand=0,2");
  const labels = () =>
    page.locator(".stage .robot").evaluateAll((all) => all.map((robot) => robot.ariaLabel));
  const before = await labels();
  expect(before).toHaveLength(4);
  await button(page, "Hint").click();
  await expect(page.getByText(/^What .* would do/)).toBeVisible();
  expect(await labels()).toEqual(before);
  await button(page, "Dismiss the hint").click();
  await expect(page.locator(".hint, .hinted-robot")).toHaveCount(0);
  await expect(page.getByText(/^What .* would do/)).toHaveCount(0);
});

test("Saaguan's preview warns of a turn that resigns", async ({ page }) => {
  await startGame(page, "saaguan?flag.board=mini-octa&start=red=a4E idle=4,0");
  await button(page, /^Red robot/).click();
  await button(page, /Left/).click();
  await expect(page.getByText(/so Red would resign/)).toBeVisible();
  await move(page, () => button(page, "Play this turn and resign").click());
  await expect(page.getByRole("status")).toHaveText("Blue wins");
  await expect(page.locator(".reason")).toContainText("Red has resigned");
});

test("Quantum Nim's hint takes no stick, and its measurement stays", async ({ page }) => {
  await startGame(page, "qnim?start=7");
  await button(page, "Hint").click();
  await expect(page.locator(".suggested").first()).toBeVisible();
  await expect(page.getByRole("img", { name: "7 of 7 sticks stand" })).toBeVisible();

  await page.goto("/");
  const header = "pencil-record 2\ngame qnim\nplayer human\nplayer classical\nstart 4:h,cx,cx\n";
  await loadRecord(page, `${header}move x\nchance 3\n`);
  await expect(moves(page)).toHaveCount(2);
  await expect(page.getByText("Measured: 3 sticks came back")).toBeVisible();
  const readings = [/comes back/, /comes back/, /comes back/, /stays away/];
  await expect(page.locator(".reading")).toHaveText(readings);
  await page.getByRole("link", { name: "Explore" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Explore");
  await expect(page.locator(".reading")).toHaveText(readings);
});

test("an undo does not reveal Quantum Nim's next measurement", async ({ page }) => {
  // Twenty coins fall the same way twice about once in a million games.
  await startGame(page, `qnim?start=21:${"h,".repeat(19)}h`);
  await typeMove(page, "x");
  await expect(page.locator(".reading")).toHaveCount(21);
  const seen = await page.locator(".reading").allTextContents();
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(0);
  await typeMove(page, "x");
  await expect(page.locator(".reading")).toHaveCount(21);
  await expect(page.locator(".reading")).not.toHaveText(seen);
});
