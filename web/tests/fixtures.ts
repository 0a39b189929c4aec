import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "../bench/server";
import { DOUBLE_TAP_MILLISECONDS } from "../src/double-taps";
import { SiteHost } from "../bench/site-host";

export { expect };

interface Fixtures {
  /** Which build is tested: the app that `pencil serve` serves, or the static site. */
  build: "server" | "site";
  /** Flags for `pencil serve`. The static site takes only --time from them. */
  flags: string[];
  /** The one of these two that belongs to the other build is not started. */
  server: Server;
  site: SiteHost;
  sitePath: string;
}

/** Each test has a server of its own, and fails on any script error, policy violation or outside request. */
export const test = base.extend<Fixtures>({
  build: ["server", { option: true }],
  flags: [[], { option: true }],
  sitePath: ["/", { option: true }],
  server: async ({ build, flags }, use) => {
    const server = new Server(["--time", "0.2", ...flags]);
    await use(build === "server" ? await server.start() : server);
    await server.remove();
  },
  site: async ({ build, flags, sitePath }, use) => {
    const site = new SiteHost(
      sitePath,
      flags.find((_, at) => flags[at - 1] === "--time"),
    );
    await use(build === "site" ? await site.start() : site);
    site.stop();
  },
  baseURL: ({ server, site }, use) => use(server.url || site.url),
  page: async ({ page, baseURL }, use) => {
    const { origin } = new URL(baseURL ?? "");
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on("request", (request) => request.url().includes(origin) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export function moves(page: Page) {
  return page.getByRole("list", { name: "Moves" }).getByRole("listitem");
}

export async function startGame(page: Page, game: string, mode = "On one screen") {
  await page.goto(`./#/new/${game}`);
  await page.getByText(mode, { exact: true }).click();
  await button(page, mode === "Online" ? "Create the room" : "Start").click();
  await expect(page.getByRole("status")).toBeVisible();
  // A tap that came sooner could be dropped as the second half of a double tap on the button.
  await page.waitForTimeout(DOUBLE_TAP_MILLISECONDS);
}

/** Does something that should play a move, and waits for it. */
export async function move(page: Page, act: () => Promise<unknown>) {
  const before = await moves(page).count();
  await act();
  await expect.poll(() => moves(page).count()).toBeGreaterThan(before);
}

export function cell(page: Page, name: string) {
  return page.getByRole("button", { name: new RegExp(`^${name},`) });
}

/** Against an engine: takes a turn whenever it is due, until the game ends. */
export async function playToEnd(page: Page, turn: () => Promise<unknown>) {
  const status = page.getByRole("status");
  for (;;) {
    await expect(status).toHaveText(/Your turn|win|draw/);
    if ((await status.textContent()) !== "Your turn") return;
    await move(page, turn);
  }
}

export async function followHint(page: Page) {
  await button(page, "Hint").click();
  await page.locator(".hint button").click();
}
