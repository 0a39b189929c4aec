import { once } from "node:events";
import { connect } from "node:net";
import WebSocket from "ws";
import { button, cell, expect, move, moves, playToEnd, startGame, test } from "./fixtures";

test("two browsers play on across a killed server, and a third watches", async ({
  page,
  browser,
  server,
}) => {
  await startGame(page, "mnk?start=3,3,3", "Online");
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await expect(button(page, "Hint")).toHaveCount(0);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const guest = await (await browser.newContext()).newPage();
  await guest.goto(link);
  await guest.getByLabel("Your name").fill("<img src=x> & Co");
  await button(guest, "Play as O").click();
  await expect(page.getByText("<img src=x> & Co")).toBeVisible();
  const watcher = await (await browser.newContext()).newPage();
  await watcher.goto(link);

  await move(guest, () => cell(page, "b2").click());
  await move(page, () => cell(guest, "c3").click());
  await button(guest, "Undo").click();
  await button(page, "Allow").click();
  await expect(moves(guest)).toHaveCount(1);
  await move(page, () => cell(guest, "a2").click());

  await server.kill();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await cell(page, "a1").click(); // It is sent again until the server is back.
  await server.start();
  await expect(moves(guest)).toHaveCount(3);
  await guest.reload();
  await move(page, () => cell(guest, "b1").click());
  await move(guest, () => cell(page, "c3").click());

  await expect(page.getByRole("status")).toHaveText("You win");
  await expect(guest.getByRole("status")).toHaveText("X wins");
  await expect(moves(watcher)).toHaveText([/b2/, /a2/, /a1/, /b1/, /c3/]);
  await expect(cell(watcher, "a3")).toBeDisabled();
});

test("an engine fills a seat, and hints can be allowed", async ({ page }) => {
  await page.goto("/#/new/tactics?start=3x3");
  await page.getByText("Online", { exact: true }).click();
  await page.getByLabel("Player 2").selectOption("hard");
  await page.getByLabel("Allow hints").check();
  await button(page, "Create the room").click();
  await playToEnd(page, async () => {
    const before = await moves(page).count();
    await button(page, "Hint").click();
    await page.locator(".hint button").click();
    await expect(moves(page)).toHaveCount(before + 2);
  });
  await expect(page.getByRole("status")).toHaveText("You win");
});

test("a room that is not there says so", async ({ page }) => {
  await page.goto("/#/room/none");
  await expect(page.getByRole("alert")).toContainText("no such room");
});

test("the sockets keep the server's limits", async ({ request, server }) => {
  expect(
    (await request.post("/api/v1/tables", { data: { start: "x".repeat(300_000) } })).status(),
  ).toBe(413);
  expect((await request.get("/", { headers: { Padding: "x".repeat(9000) } })).status()).toBe(431);
  expect((await request.get("/", { headers: { Host: "other.example.org" } })).status()).toBe(403);
  expect((await request.head("/")).headers()["content-security-policy"]).toContain(
    "default-src 'self'",
  );
  expect((await (await request.get("/api/v1/openapi.json")).json()).openapi).toBe("3.1.0");
  const { id } = await (
    await request.post("/api/v1/rooms", { data: { game: "tactics", seats: [{}, {}] } })
  ).json();
  const live = `${server.url.replace("http", "ws")}/api/v1/rooms/${id}/live`;
  expect(
    String(await once(new WebSocket(live, { origin: "http://other.example.org" }), "error")),
  ).toContain("403");
  const socket = new WebSocket(live);
  await once(socket, "message");
  expect(await server.kill("SIGTERM")).toBe(130);
});

test.describe("with two connections allowed", () => {
  test.use({ flags: ["--max-connections", "2"] });

  test("a third is turned away until one closes", async ({ request, server }) => {
    const held = [0, 1].map(() => connect(Number(new URL(server.url).port), "127.0.0.1"));
    await Promise.all(held.map((socket) => once(socket, "connect")));
    expect((await request.get("/")).status()).toBe(503);
    for (const socket of held) socket.destroy();
    await expect.poll(async () => (await request.get("/")).status()).toBe(200);
  });
});
