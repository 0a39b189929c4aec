import type { Page } from "@playwright/test";
import { button, cell, expect, move, moves } from "./fixtures";
import { holdRequests, PHONE, playOpening, test } from "./room-fixtures";

function undoNotice(page: Page) {
  return page.getByRole("group", { name: "Undo request" });
}

test("an undo names its moves, and can be refused, withdrawn and allowed", async ({
  page,
  newBrowser,
}) => {
  const guest = await newBrowser();
  await playOpening(page, guest);
  await button(page, "Undo").click();
  await expect(undoNotice(guest)).toContainText("X asks to take back 2 moves: b2 · a1");
  await expect(undoNotice(page)).toContainText("Waiting for Bea");
  await button(guest, "Refuse").click();
  await expect(undoNotice(page)).toContainText("Bea did not agree");
  await expect(undoNotice(guest)).toHaveCount(0);
  await button(page, "OK").click();
  await expect(undoNotice(page)).toHaveCount(0);

  await button(guest, "Undo").click();
  await expect(undoNotice(page)).toContainText("Bea asks to take back 1 move: a1");
  await button(guest, "Withdraw").click();
  await expect(undoNotice(page)).toHaveCount(0);
  await expect(moves(page)).toHaveCount(2);

  await button(guest, "Undo").click();
  await button(page, "Allow").click();
  await expect(moves(guest)).toHaveText([/b2/]);
  await move(page, () => cell(guest, "c3").click());
});

test("two players who press Undo together have not agreed", async ({ page, newBrowser }) => {
  const guest = await newBrowser();
  await playOpening(page, guest);
  const release = await holdRequests(page, "**/undo");
  await button(page, "Undo").click();
  await button(guest, "Undo").click();
  await expect(undoNotice(page)).toContainText("Bea asks");
  release();
  await expect(page.getByRole("alert")).toContainText("asked for already");
  await expect(moves(page)).toHaveCount(2);
  await button(page, "Refuse").click();
  await expect(page.getByText("asked for already")).toHaveCount(0);
  await expect(moves(guest)).toHaveCount(2);
});

test("on a phone, a request is in view however the page is scrolled", async ({
  page,
  newBrowser,
}) => {
  const guest = await newBrowser(PHONE);
  await playOpening(page, guest);
  await button(page, "Undo").click();
  for (const top of [0, 10_000]) {
    await guest.evaluate((y) => scrollTo(0, y), top);
    await expect(undoNotice(guest)).toBeInViewport({ ratio: 1 });
  }
  await button(guest, "Allow").tap();
  await expect(moves(page)).toHaveCount(0);
});
