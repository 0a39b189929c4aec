// A short run of both builds in Firefox.
import { expect, test } from "@playwright/test";
import { Server } from "../bench/server";
import { SiteHost } from "../bench/site-host";
import { button, cell, moves } from "./fixtures";

test("the static site plays, cancels a solve, and works offline", async ({ page }) => {
  const site = await new SiteHost("/pencil/").start();
  try {
    await page.goto(`${site.url}#/new/mnk?start=3,3,3`);
    await button(page, "Start").click();
    await cell(page, "b2").click();
    await expect(moves(page)).toHaveCount(2);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  } finally {
    site.stop();
  }
  await page.goto(`${site.url}index.html#/explore/mnk?start=8,8,5`);
  await button(page, "Keep solving").click();
  await expect(page.locator(".progress")).toContainText(/[1-9][\d,]* positions/);
  await button(page, "Cancel").click();
  await expect(page.getByText(/^Cancelled, after [1-9]/)).toBeVisible();
});

test("the server's app plays", async ({ page }) => {
  const server = await new Server(["--time", "0.2"]).start();
  try {
    await page.goto(new URL("#/new/mnk?start=3,3,3", server.url).href);
    await button(page, "Start").click();
    await cell(page, "b2").click();
    await expect(moves(page)).toHaveCount(2);
  } finally {
    await server.remove();
  }
});
