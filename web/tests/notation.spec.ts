// Sprouts games that were kept in version 1 of the notation, and games as the Association prints them.
import { expect, move, moves, test } from "./fixtures";

// Version 1 reads the last move as leaving a win for the second player. Version 2 reads a loss.
const MOVES = ["1(4)2", "1(5)2[3]", "2(6)4[3]"];
const QUERY = `start=3&${MOVES.map((name) => `move=${name}`).join("&")}`;

test("a game that an older app kept opens as the same game, and goes on", async ({ page }) => {
  const kept = JSON.stringify({
    game: "sprouts",
    start: "3",
    flags: {},
    seed: "1",
    moves: MOVES.map((name) => ({ move: name })),
    players: ["human", "human"],
  });
  await page.goto("/");
  await page.evaluate((text) => localStorage.setItem("pencil-1-game", text), kept);
  await page.goto("/#/play");
  await expect(moves(page)).toHaveText([/1\(4\)2/, /1\(5\)2/, /2\(6@3\)4$/]);
  // Spots 1 and 3 share a region only in the old reading.
  await page.getByLabel("Type a move").fill("1(7)3");
  await move(page, () => page.keyboard.press("Enter"));
  await page.reload();
  await expect(moves(page)).toHaveText([/1\(4\)2/, /1\(5\)2/, /2\(6@3\)4$/, /1\(7\)3/]);
  const stored = await page.evaluate(() => Object.entries(localStorage));
  expect(stored).toEqual([
    [expect.stringMatching(/^pencil-3-game-/), expect.stringContaining('"notation":2')],
  ]);
});

test("an old link keeps its reading, and a new one has the Association's", async ({ page }) => {
  await page.goto(`/#/explore/sprouts?${QUERY}`);
  await expect(page.getByRole("status")).toHaveText("Player 2 is to move, and wins");
  await page.goto(`/#/explore/sprouts?${QUERY}&notation=2`);
  await expect(page.getByRole("status")).toHaveText("Player 2 is to move, and loses");
});

test("a printed game is pasted, and its sign chooses the play", async ({ page }) => {
  await page.goto("/#/explore/sprouts");
  for (const [game, verdict] of [
    ["1- 1(2)1", /loses/],
    ["1+ 1(2)1", /wins/],
  ] as const) {
    await page.getByLabel(/^Position/).fill(game);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("status")).toHaveText(verdict);
  }
});
