import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findProgram(...names: string[]): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

const chromium = {
  executablePath: process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser"),
};
const firefox = { executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox") };

// A test runs against both builds, unless it is tagged @server or is in one of the files named here.
export default defineConfig<{ build: "server" | "site" }>({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 860 },
  },
  projects: [
    {
      name: "server",
      testIgnore: /(site|wasm|firefox)\.spec/,
      use: { launchOptions: chromium },
    },
    {
      name: "site",
      testIgnore: /\/(rooms[^/]*|firefox)\.spec/,
      grepInvert: /@server/,
      use: { build: "site", launchOptions: chromium, serviceWorkers: "block" },
    },
    {
      // With this channel, Playwright drives an ordinary Firefox through WebDriver BiDi.
      name: "firefox",
      testMatch: /firefox\.spec/,
      use: {
        browserName: "_bidiFirefox" as "firefox",
        channel: "moz-firefox",
        launchOptions: firefox,
      },
    },
  ],
});
