// Steps that the tests of local games share.
import type { Page } from "@playwright/test";
import { expect, move } from "./fixtures";

export async function typeMove(page: Page, text: string) {
  await page.getByLabel("Type a move").fill(text);
  await move(page, () => page.keyboard.press("Enter"));
}

/** Holds back the next request whose path ends in `path`. `release` lets its answer arrive. */
export async function holdRequest(page: Page, path: string) {
  let isHeld = false;
  let resume = () => {};
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  await page.route(
    `**${path}`,
    async (route) => {
      isHeld = true;
      await resumed;
      await route.fallback();
    },
    { times: 1 },
  );
  return {
    sent: () => expect.poll(() => isHeld).toBe(true),
    resume,
    release: async () => {
      const answered = page.waitForEvent("requestfinished", (one) => one.url().endsWith(path));
      resume();
      await answered;
    },
  };
}
