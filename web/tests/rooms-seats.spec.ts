import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, cell, expect, move, moves } from "./fixtures";
import { createRoom, holdRequests, join, loseAnswer, PHONE, test } from "./room-fixtures";

/** Returns the link of a room in which both seats are free. */
async function createEmptyRoom(maker: Page): Promise<string> {
  await maker.goto("/#/new/mnk?start=3,3,3");
  await maker.getByText("Online", { exact: true }).click();
  await maker.getByRole("combobox", { name: "X" }).selectOption("human");
  await button(maker, "Create the room").click();
  return maker.getByLabel("Link", { exact: true }).inputValue();
}

function openSeats(page: Page): Promise<void> {
  return page.getByText("Seats", { exact: true }).click();
}

test("a seat outlives a lost answer", async ({ page, newBrowser }) => {
  const link = await createRoom(page);
  const guest = await newBrowser();
  await loseAnswer(guest, "**/seats");
  await join(guest, link);
  await guest.reload();
  await move(guest, () => cell(page, "b2").click());
  await move(page, () => cell(guest, "a1").click());
});

test("both buttons and two tabs take only one seat", async ({ page, context }) => {
  const link = await createEmptyRoom(page);
  const tab = await context.newPage();
  await tab.goto(link);
  const release = await holdRequests(tab, "**/seats");
  const refused = tab.waitForResponse("**/seats");
  await button(tab, "Play as O").click();
  await page.getByRole("button", { name: /^Play as/ }).evaluateAll((both: HTMLElement[]) => {
    for (const one of both) one.click();
  });
  await expect(page.getByRole("status")).toHaveText("Your turn");
  release();
  expect((await refused).status()).toBe(409);
  await move(page, () => cell(tab, "b2").click());
  await expect(page.getByRole("status")).toHaveText("Waiting for someone to play as O");
});

test("a player moves and leaves, and the maker frees a seat", async ({ page, newBrowser }) => {
  const guest = await newBrowser();
  await join(guest, await createEmptyRoom(page));
  await openSeats(guest);
  await button(guest, "Move to X").click();
  await expect(page.getByRole("status")).toHaveText("Bea to move");
  await expect(guest.getByRole("status")).toHaveText("Your turn");
  await button(guest, "Leave your seat").click();
  await expect(page.getByRole("status")).toHaveText("Waiting for someone to play as X");

  await button(guest, "Play as X").click();
  await expect(guest.getByRole("status")).toHaveText("Your turn");
  await button(page, "Play as O").click();
  await expect(page.getByText("(you)")).toBeVisible();
  await expect(button(guest, /^Free/)).toHaveCount(0);
  await openSeats(page);
  await button(page, "Free X’s seat").click();
  await expect(button(guest, "Play as X")).toBeVisible();
  await expect(cell(guest, "b2")).toBeDisabled();
});

test("a seat moves to another browser, by a link that works once", async ({ page, newBrowser }) => {
  const link = await createRoom(page);
  await openSeats(page);
  await button(page, "Continue in another browser").click();
  const transfer = await page.getByLabel("Link for your other browser").inputValue();
  const other = await newBrowser();
  await loseAnswer(other, "**/transfer");
  await other.goto(transfer);
  await expect(other.getByLabel("Link", { exact: true })).toHaveValue(link);
  await move(page, () => cell(other, "b2").click());
  await expect(other).toHaveURL(link);
  await expect(page.getByText("(you)")).toHaveCount(0);

  await page.goto(transfer);
  await expect(page.getByRole("alert")).toContainText("has been used already");
  await button(page, "Play as O").click();
  await expect(page.getByText("has been used already")).toHaveCount(0);
});

test("a seat that an earlier release stored is still one's own", async ({ page, request }) => {
  const setup = { game: "mnk", start: "3,3,3", seats: [{}, {}] };
  const { id } = await (await request.post("/api/v1/rooms", { data: setup })).json();
  const seat = await request.post(`/api/v1/rooms/${id}/seats`, { data: { seat: 0 } });
  await page.addInitScript(({ key, value }) => localStorage.setItem(key, value), {
    key: `pencil-1-seat-${id}`,
    value: await seat.text(),
  });
  await page.goto(`/#/room/${id}`);
  await move(page, () => cell(page, "b2").click());
});

test("a taken seat says why, and a seat that cannot be stored has a warning", async ({
  page,
  newBrowser,
}) => {
  const guest = await newBrowser(PHONE);
  await guest.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await guest.goto(await createRoom(page));
  await button(guest, "X is taken").click({ force: true });
  await expect(guest.getByText("Someone else has this seat.")).toBeVisible();
  await button(guest, "Play as O").click();
  await expect(guest.getByText("cannot store your place")).toBeVisible();
  await expect(page.getByText("cannot store your place")).toHaveCount(0);
});

test("the second tap on a seat's button plays no move", async ({ page, newBrowser }) => {
  const guest = await newBrowser(PHONE);
  await guest.clock.install();
  await guest.goto(await createEmptyRoom(page));
  await expect(button(guest, "Play as X")).toBeVisible();
  // While the clock stands still, any two taps are a double tap.
  await guest.clock.pauseAt((await guest.evaluate(() => Date.now())) + 30_000);
  await button(guest, "Play as X").tap();
  await expect(async () => {
    await guest.clock.runFor(10);
    expect(await guest.getByRole("status").textContent()).toBe("Your turn");
  }).toPass();
  await cell(guest, "b2").tap({ force: true });
  await guest.clock.resume();
  await move(page, () => cell(guest, "a1").tap());
  await expect(moves(page)).toHaveText([/a1/]);
});

test.describe("with one room allowed", () => {
  test.use({ flags: ["--max-rooms", "1"] });

  test("a double click and a lost answer make one room", async ({ page }) => {
    await page.goto("/#/new/mnk?start=3,3,3");
    await page.getByText("Online", { exact: true }).click();
    await loseAnswer(page, "**/rooms");
    await button(page, "Create the room").click();
    await expect(page.getByRole("alert")).toContainText("cannot be reached");
    await button(page, "Create the room").dblclick();
    await expect(page.getByRole("status")).toHaveText("Your turn");
    await expect(moves(page)).toHaveCount(0);
  });
});

test("the home page leads back to a room, and its record has the names", async ({
  page,
  newBrowser,
}) => {
  const guest = await newBrowser();
  await join(guest, await createRoom(page), "Zoë");
  await guest.getByRole("link", { name: "Pencil" }).click();
  await guest.reload();
  await guest.locator('a[href^="#/room/"]').first().click();
  await expect(guest.getByText("Zoë (you)")).toBeVisible();
  const downloaded = guest.waitForEvent("download");
  await button(guest, "Download").click();
  expect(await readFile(await (await downloaded).path(), "utf8")).toContain(
    "player human\nplayer human:Zoë\n",
  );
});
