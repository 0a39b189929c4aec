// What the explorer shares with the command line: rankings, reviews, files, swap2 and certificates.
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PENCIL } from "../bench/server";
import { button, cell, expect, moves, test } from "./fixtures";
import { holdRequest } from "./steps";

function link(page: Page, name: string | RegExp) {
  return page.getByRole("link", { name, exact: true });
}

function open(page: Page, label: string, bytes: string | Buffer) {
  const buffer = Buffer.from(bytes);
  return page.getByLabel(label).setInputFiles({ name: "file", mimeType: "text/plain", buffer });
}

async function download(page: Page, label: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

test("an unsolved position's moves are ranked, with lines to follow", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=15,15,5:c3h8");
  const first = page.getByRole("list", { name: "Ranking" }).getByRole("listitem").first();
  await expect(first).toContainText(/about \d+%/);
  const line = await first.locator("button, a").allTextContents();
  await expect(button(page, `A guess: ${line[0]}`)).toBeVisible();
  await first.getByRole("link").first().click();
  await expect(moves(page).locator("code")).toHaveText(line.slice(0, 2));
});

test("a draw, which has no line, ranks above the losses", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=3,3,3:b2a2c2a1");
  const ranked = page.getByRole("list", { name: "Ranking" }).getByRole("listitem");
  await expect(ranked).toHaveText([/^a3draws$/, /loses/, /loses/, /loses/, /loses/]);
});

test("a review marks the mistakes, and its chart leads to each position", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=3,3,3&move=b2&move=a2&move=c2&move=a1");
  await button(page, "Review the game").click();
  await expect(page.getByRole("list", { name: "Mistakes" }).getByRole("listitem")).toHaveText([
    /^2\. a2\?\? by O throws away a draw\. \w+ keeps it/,
    /^3\. c2\?\? by X throws away a win/,
  ]);
  await link(page, "After move 2: 100%").click();
  await expect(moves(page)).toHaveCount(2);
  await link(page, "Forward").click();
  await expect(moves(page).locator("code")).toHaveText(["b2", "a2", "c2"]);
  await page.getByRole("list", { name: "Mistakes" }).getByRole("link").nth(3).click();
  await expect(page.getByRole("status")).toHaveText("O is to move, and loses");
  expect(String((await download(page, "Download the chart")).bytes)).toContain("<svg");
});

test("Gomoku's files are opened and saved", async ({ page }) => {
  await page.goto("/#/explore/sprouts");
  await expect(button(page, "Save as a record")).toBeVisible();
  await expect(button(page, "Save as SGF")).toHaveCount(0);
  await open(page, "Open a game", "not a game");
  await expect(page.locator(".problem")).toContainText("pencil-record");
  await open(page, "Open a game", "\ufeff(;FF[4]GM[4]SZ[15]RU[Renju]\r\n;B[hh];W[ig])\r\n");
  await expect(moves(page).locator("code")).toHaveText(["h8", "i9"]);
  await expect(page.locator(".problem")).toHaveCount(0);
  for (const [label, name] of [
    ["Save as SGF", "pencil-mnk.sgf"],
    ["Save as .psq", "pencil-mnk.psq"],
  ] as const) {
    const file = await download(page, label);
    expect(file.name).toBe(name);
    await page.goto("/#/explore/mnk");
    await expect(moves(page)).toHaveCount(0);
    await open(page, "Open a game", file.bytes);
    await expect(moves(page).locator("code")).toHaveText(["h8", "i9"]);
    await expect(page).toHaveURL(/flag\.renju/);
  }
  // This file names no rules, and has two moves of Black's in a row.
  await open(page, "Open a game", "(;GM[4]SZ[15];B[aa];W[];B[cc];W[dd])");
  await expect(page.getByText("starts after the file's move")).toBeVisible();
  await expect(page).toHaveURL(/flag\.renju/);
});

test("Renju refuses a forbidden move", async ({ page }) => {
  await page.goto("/#/explore/mnk?flag.renju=&start=15,15,5:g8a1i8a3h7a5h9a7");
  await expect(page.getByRole("status")).toContainText("X");
  await cell(page, "h8").click();
  await expect(page.locator(".problem")).toContainText("double three");
});

test("the engine opens swap2, and answers an opening", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=15,15,5");
  await page.getByText("Swap2 opening").click();
  await button(page, "Let the engine open").click();
  await expect(moves(page)).toHaveCount(3);
  await expect(page.getByText("The second player takes X")).toBeVisible();
  await button(page, "Let the engine choose").click();
  await expect(page.getByText(/The engine takes [XO]/)).toBeVisible();
  await link(page, "Play the game").click();
  await expect(button(page, "Start")).toBeVisible();
});

test("a proof beats the user, also across a reload", async ({ page }) => {
  await page.goto("/#/explore/mnk?start=3,4,3");
  await button(page, "Play against the proof").click();
  await expect(page.getByText(/comes from the certificate/)).toBeVisible();
  await page.reload();
  const status = page.getByRole("status");
  for (let count = 1; (await status.textContent()) !== "X wins"; count += 2) {
    await expect(status).toHaveText("O is to move, and loses");
    await page.locator(".square.empty").first().click();
    await expect(moves(page)).toHaveCount(count + 2);
  }
  await link(page, "Take back").click();
  await expect(status).toHaveText("O is to move, and loses");
  await button(page, "Stop playing").click();
  await expect(page.getByText("Against the proof", { exact: true })).toHaveCount(0);
});

for (const [elsewhere, heading] of [
  ["/#/games", "Your games"],
  ["/#/explore/mnk?start=2,2,2", "2 × 2"],
] as const) {
  test(`a game against a proof ends with a visit to ${heading}`, async ({ page }) => {
    await page.goto("/#/explore/mnk?start=3,4,3");
    await button(page, "Play against the proof").click();
    await expect(moves(page)).toHaveCount(1);
    await page.goto(elsewhere);
    await expect(page.locator("h1, .rule-names").filter({ hasText: heading })).toBeVisible();
    await page.goto("/#/explore/mnk?start=3,4,3");
    await expect(button(page, "Play against the proof")).toBeVisible();
    await expect(moves(page)).toHaveCount(0);
  });
}

test("a file that is read late leaves another page alone", { tag: "@server" }, async ({ page }) => {
  await page.goto("/#/explore/mnk");
  const held = await holdRequest(page, "/records/read");
  await open(page, "Open a game", "(;GM[4]SZ[15];B[hh])");
  await held.sent();
  await link(page, "Games").click();
  await held.release();
  await link(page, "Play Sprouts").click();
  await page.goBack();
  await expect(page).toHaveURL(/#\/$/);
});

test("a certificate has the name that the page gives, and is checked", async ({ page }) => {
  await page.goto("/#/explore/sprouts");
  const file = await download(page, "Download the certificate");
  await expect(page.getByText(`pencil check ${file.name}`)).toBeVisible();
  expect(file.name).toBe("sprouts.proof");
  await open(page, "Check a certificate", file.bytes);
  await expect(page.locator(".verdict")).toContainText(/is valid.*0\*3.*to move wins/);
  await open(page, "Check a certificate", Buffer.alloc(200_000));
  await expect(page.locator(".problem")).toContainText("use pencil check");
  await expect(page.locator(".verdict")).toHaveCount(0);
  await open(page, "Check a certificate", file.bytes.subarray(0, -9));
  await expect(page.locator(".verdict")).toContainText(/is invalid.*cut short/);
  await expect(page.locator(".problem")).toHaveCount(0);
});

test("a certificate of another game is checked and played", async ({ page }, info) => {
  const path = info.outputPath("proof.txt");
  execFileSync(PENCIL, ["solve", "tactics", "2x3", "--normal", "--proof", path]);
  const text = readFileSync(path, "utf8");
  await page.goto("/#/explore/qnim");
  await open(page, "Check a certificate", text.replace("claim win", "claim loss"));
  await expect(page.locator(".verdict")).toContainText("is invalid");
  await open(page, "Check a certificate", text.replaceAll("\n", "\r\n"));
  await page
    .getByRole("group", { name: "The checked certificate" })
    .getByRole("button", { name: "Play against the proof" })
    .click();
  await expect(page.getByText(/comes from the certificate/)).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Player 2 is to move, and loses");
  await expect(page).toHaveURL(/tactics.*flag\.normal/);
});
