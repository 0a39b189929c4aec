// On a phone, what matters is on the screen, and a small cell is not played by one tap.
import { button, cell, expect, move, moves, startGame, test } from "./fixtures";
import { typeMove } from "./steps";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

test("a small cell needs a second tap, and a large one does not", async ({ page }) => {
  await startGame(page, "mnk?start=15,15,5");
  await cell(page, "g8").tap();
  await expect(button(page, "Play g8")).toBeInViewport();
  await cell(page, "h8").tap();
  await move(page, () => cell(page, "h8").tap());
  await cell(page, "a1").tap();
  await button(page, "Cancel").tap();
  await cell(page, "i9").tap();
  await move(page, () => button(page, "Play i9").tap());
  await expect(moves(page)).toHaveText([/h8/, /i9/]);

  await startGame(page, "tactics?start=11x11");
  await cell(page, "a1").tap();
  await cell(page, "f6").tap();
  await move(page, () => cell(page, "f6").tap());
  await expect(moves(page)).toHaveText([/f6/]);

  await startGame(page, "mnk?start=3,3,3");
  await move(page, () => cell(page, "b2").tap());
});

test("a hint, a refusal and the board after a typed move are on the screen", async ({ page }) => {
  for (const [game, typed] of [
    ["saaguan?flag.board=mini-octa", "+a4E"],
    ["mnk?start=5,5,4", "c3"],
    ["sprouts?start=3", "1(4)2"],
    ["qnim?start=9", "h"],
  ]) {
    await startGame(page, game);
    const board = page.locator(".stage .board > :first-child");
    await page.getByLabel("Type a move").fill("nonsense");
    await page.keyboard.press("Enter");
    await expect(page.locator(".problem")).toBeInViewport({ ratio: 1 });
    await typeMove(page, typed);
    await expect(board, game).toBeInViewport({ ratio: 0.99 });
    await button(page, "Hint").evaluate((hint) => hint.scrollIntoView());
    await button(page, "Hint").tap();
    await expect(page.locator(".hint")).toBeInViewport({ ratio: 1 });
    await expect(board, game).toBeInViewport({ ratio: 0.99 });
  }
});
