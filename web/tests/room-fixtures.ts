// Sets up rooms of noughts and crosses, with each person in a browser of their own.
import type { BrowserContextOptions, Page } from "@playwright/test";
import { button, cell, expect, move, startGame, test as base } from "./fixtures";

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

/** `newBrowser` gives a page that shares no storage with any other. */
export const test = base.extend<{ newBrowser(options?: BrowserContextOptions): Promise<Page> }>({
  newBrowser: async ({ browser }, use) => {
    const pages: Page[] = [];
    const faults: string[] = [];
    await use(async (options) => {
      const page = await browser.newPage(options);
      page.on("pageerror", (error) => faults.push(error.message));
      pages.push(page);
      return page;
    });
    for (const page of pages) await page.close();
    expect(faults).toEqual([]);
  },
});

/** The maker plays as X. Returns the room's link. */
export async function createRoom(maker: Page): Promise<string> {
  await startGame(maker, "mnk?start=3,3,3", "Online");
  return maker.getByLabel("Link", { exact: true }).inputValue();
}

export async function join(guest: Page, link: string, name = "Bea"): Promise<void> {
  await guest.goto(link);
  await guest.getByLabel("Your name").fill(name);
  await button(guest, "Play as O").click();
  await expect(guest.getByText(`${name} (you)`)).toBeVisible();
}

/** X plays b2, and O plays a1. */
export async function playOpening(maker: Page, guest: Page): Promise<void> {
  await join(guest, await createRoom(maker));
  await move(guest, () => cell(maker, "b2").click());
  await move(maker, () => cell(guest, "a1").click());
}

/** The first such request reaches the server, but its answer does not reach the page. */
export async function loseAnswer(page: Page, url: string): Promise<void> {
  await page.route(
    url,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
}

/** Holds such requests back until the returned function is called. */
export async function holdRequests(page: Page, url: string): Promise<() => void> {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(url, async (route) => {
    await released;
    await route.continue().catch(() => undefined); // The page may have given up on it.
  });
  return release;
}
