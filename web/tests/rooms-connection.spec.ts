import { cell, expect, move, moves } from "./fixtures";
import { createRoom, holdRequests, join, playOpening, test } from "./room-fixtures";

test("a connection that dies silently is noticed, and comes back", async ({ page, newBrowser }) => {
  let isSilent = false;
  const guest = await newBrowser();
  await guest.routeWebSocket(/\/live/, (socket) => {
    socket.connectToServer().onMessage((message) => isSilent || socket.send(message));
  });
  await playOpening(page, guest);
  const release = await holdRequests(guest, "**/api/**");
  isSilent = true;
  await move(page, () => cell(page, "c3").click());
  await expect(guest.getByRole("alert")).toContainText("may be out of date");
  await expect(moves(guest)).toHaveCount(2);
  isSilent = false;
  release();
  await expect(guest.getByRole("status")).toHaveText("Your turn");
  await expect(guest.getByText("may be out of date")).toHaveCount(0);
});

test("a move that hangs is shown as waiting, and is sent again", async ({ page }) => {
  await createRoom(page);
  await page.route("**/moves", () => undefined, { times: 1 });
  await cell(page, "b2").click();
  await expect(page.getByText("Sending your move b2")).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Sending your move…");
  await expect(moves(page)).toHaveText([/b2/]);
  await expect(page.getByText("Sending your move")).toHaveCount(0);
});

test("a move whose answer hangs does not block the next", async ({ page, newBrowser }) => {
  const guest = await newBrowser();
  await playOpening(page, guest);
  await page.route("**/moves", (route) => void route.fetch());
  await move(guest, () => cell(page, "c3").click());
  await move(page, () => cell(guest, "a2").click());
  await move(guest, () => cell(page, "a3").click());
});

test("a game goes on where WebSockets are blocked", async ({ page, newBrowser }) => {
  const guest = await newBrowser();
  await guest.routeWebSocket(/\/live/, (socket) => socket.close());
  await join(guest, await createRoom(page));
  await move(guest, () => cell(page, "b2").click());
  await move(guest, () => cell(guest, "a1").click());
  await expect(guest.getByText("Reconnecting")).toHaveCount(0);
});

test("an error of a lost connection goes when the server is back", async ({ page, server }) => {
  await createRoom(page);
  await server.kill();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await page.getByRole("button", { name: "Download" }).click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await server.start();
  await expect(page.getByText(/cannot be reached|Reconnecting/)).toHaveCount(0);
});
