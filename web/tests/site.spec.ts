// What only the static site has to do: run from any folder of a plain host, and with no network.
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PENCIL } from "../bench/server";
import { button, cell, expect, followHint, move, moves, startGame, test } from "./fixtures";

test.use({ sitePath: "/class%204b/pencil/" });

async function awaitServiceWorker(page: Page) {
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
}

test("less than 5 MB arrives before the first move, from a host that compresses nothing", async ({
  page,
  site,
}) => {
  await startGame(page, "mnk?start=3,3,3", "Against the engine");
  await cell(page, "b2").click();
  await expect(moves(page)).toHaveCount(2);
  expect(site.bytesSent).toBeLessThan(5_000_000);
});

test("a failed download of the engine is named, and is tried again", async ({ page, site }) => {
  site.isMissing = (file) => file.endsWith(".bin");
  await page.goto("./#/explore/mnk");
  await expect(page.getByText(/The engine could not be downloaded/).first()).toBeVisible();
  site.isMissing = () => false;
  await startGame(page, "mnk?start=3,3,3");
  await move(page, () => cell(page, "b2").click());
});

for (const [name, part] of [
  ["the engine", ".bin"],
  ["its worker", "assets/worker"],
] as const) {
  test(`a form gets its options once ${name} can be downloaded`, async ({ page, site }) => {
    site.isMissing = (file) => file.includes(part);
    await page.goto("./#/new/mnk");
    await expect(page.getByText(/The engine could not be/).first()).toBeVisible();
    site.isMissing = () => false;
    await expect(page.getByRole("option", { name: /Easy/ }).first()).toBeAttached();
    await expect(page.getByText(/The engine could not be/)).toHaveCount(0);
  });
}

test("rooms are not offered, and a room's link says why", async ({ page }) => {
  await page.goto("./#/new/mnk");
  await expect(page.getByText(/Online games need a server/)).toBeVisible();
  await expect(page.getByText("Online", { exact: true })).toHaveCount(0);
  await page.goto("./#/room/0123456789abcdef0123");
  await expect(page.getByText(/Rooms need a server/)).toBeVisible();
});

test("a cancelled solve gives its work so far", async ({ page }) => {
  await page.goto("./#/explore/mnk?start=8,8,5");
  await button(page, "Keep solving").click();
  await expect(page.locator(".progress")).toContainText(/[1-9][\d,]* positions/);
  await button(page, "Cancel").click();
  await expect(page.getByText(/^Cancelled, after [1-9]/)).toBeVisible();
});

test("a solve can be cancelled under a security policy that forbids blobs", async ({
  browser,
  site,
}) => {
  site.headers = { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" };
  const page = await browser.newPage();
  await page.goto(`${site.url}#/explore/mnk?start=8,8,5`);
  await button(page, "Keep solving").click();
  await expect(page.locator(".progress")).toContainText(/[1-9][\d,]* positions/);
  await button(page, "Cancel").click();
  await expect(page.locator(".progress")).toBeHidden();
  await page.goto(`${site.url}#/explore/mnk`);
  await expect(page.getByRole("status")).toHaveText("X is to move, and draws");
  await page.close();
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("every game is played with hints once the host has gone", async ({ page, site }) => {
    await page.goto("./");
    await awaitServiceWorker(page);
    site.stop();
    await page.reload();
    for (const game of ["sprouts", "tactics", "mnk", "qnim", "saaguan"]) {
      await startGame(page, game);
      await move(page, () => followHint(page));
    }
    await page.goto(`./index.html?from=mail#/explore/mnk`);
    await expect(page.getByRole("status")).toHaveText("X is to move, and draws");
  });

  test("records and certificates work once the host has gone", async ({ page, site }, info) => {
    const proof = info.outputPath("proof.txt");
    execFileSync(PENCIL, ["solve", "tactics", "2x3", "--normal", "--proof", proof]);
    await page.goto("./");
    await awaitServiceWorker(page);
    site.stop();
    await page.reload();
    await startGame(page, "mnk?start=3,3,3");
    await move(page, () => cell(page, "b2").click());
    const [record] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download").click(),
    ]);
    await page.goto("./");
    await page.getByLabel("Load a record").setInputFiles(await record.path());
    await expect(moves(page)).toHaveText([/b2/]);
    await page.getByRole("link", { name: "Explore", exact: true }).click();
    await page.getByLabel("Check a certificate").setInputFiles(proof);
    await expect(page.getByText(/The certificate is valid/)).toBeVisible();
  });

  test("a new version is refused while its host sends another's page", async ({ page, site }) => {
    await page.goto("./");
    await awaitServiceWorker(page);
    site.edit = (file, text) => {
      if (file === "service-worker.js") return text.replace(/"[0-9a-f]{16}"/, '"next"');
      return file === "index.html" ? text.replace("assets/index-", "assets/older-") : text;
    };
    const state = await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      const ended = new Promise((resolve) => {
        registration.onupdatefound = () => {
          const worker = registration.installing;
          worker?.addEventListener("statechange", () => resolve(worker.state));
        };
      });
      await registration.update();
      return ended;
    });
    expect(state).toBe("redundant");
  });

  test("the stored site gives way to what replaces it on its host", async ({ page, site }) => {
    await page.goto("./");
    await awaitServiceWorker(page);
    site.isMissing = (file) => file === "service-worker.js";
    site.edit = (file, text) => (file === "index.html" ? "<h1>Another app</h1>" : text);
    await page.reload({ waitUntil: "commit" });
    await expect(page.getByRole("heading")).toHaveText(["Another app"]);
  });

  test("a new version takes over once the old one's pages are closed", async ({ page, site }) => {
    await page.goto("./");
    await awaitServiceWorker(page);
    site.edit = (file, text) =>
      file === "service-worker.js"
        ? text.replace(/"[0-9a-f]{16}"/, '"next"')
        : text.replace("<html ", '<html data-version="next" ');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    const isWaiting = async () => (await navigator.serviceWorker.ready).waiting !== null;
    await expect.poll(() => page.evaluate(isWaiting)).toBe(true);
    await expect(page.locator("html")).not.toHaveAttribute("data-version");
    await expect(async () => {
      await page.goto("about:blank");
      await page.goto("./");
      expect(await page.locator("html").getAttribute("data-version")).toBe("next");
    }).toPass();
    expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
  });
});
