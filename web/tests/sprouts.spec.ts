// Drawing Sprouts: strokes, taps, zoom and pan, large games, and loops in the explorer.
import type { BrowserContext, Page } from "@playwright/test";
import { button, expect, move, moves, startGame, test } from "./fixtures";

type Point = [number, number];

test.use({ contextOptions: { reducedMotion: "reduce" } });

const paper = (page: Page) => page.locator(".stage .paper");
const spot = (page: Page, number: number) => button(page, new RegExp(`^Spot ${number},`));

/** Returns the centre of a spot's disc on the screen, moved by some pixels. */
async function centre(page: Page, number: number, [dx, dy]: Point = [0, 0]): Promise<Point> {
  const box = await spot(page, number).locator(".live").boundingBox();
  if (!box) throw new Error(`spot ${number} is not shown`);
  return [box.x + box.width / 2 + dx, box.y + box.height / 2 + dy];
}

/** Returns the screen's points for shares of the paper's width and height. */
async function places(page: Page, ...shares: Point[]): Promise<Point[]> {
  const box = await paper(page).boundingBox();
  if (!box) throw new Error("there is no paper");
  return shares.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
}

async function drag(page: Page, [first, ...rest]: Point[]) {
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 5 });
  await page.mouse.up();
}

/** Each step holds the place of every finger. */
async function touch(page: Page, context: BrowserContext, steps: Point[][]) {
  const session = await context.newCDPSession(page);
  for (const [at, fingers] of steps.entries())
    await session.send("Input.dispatchTouchEvent", {
      type: at === 0 ? "touchStart" : "touchMove",
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function view(page: Page) {
  const [left, top, side] = ((await paper(page).getAttribute("viewBox")) ?? "").split(" ");
  return { left: Number(left), top: Number(top), side: Number(side) };
}

/** Returns the spots inside the loop that the first move drew from the spot `from`. */
function spotsInFirstLoop(page: Page, from: number): Promise<number[]> {
  return paper(page).evaluate((svg, end) => {
    const halves = [...svg.querySelectorAll(".line")].slice(0, 2);
    const [first, second] = halves.map((half) => half.getAttribute("d") ?? "");
    const loop = new Path2D(first + second.replace("M", "L"));
    const canvas = document.createElement("canvas").getContext("2d");
    return [...svg.querySelectorAll<SVGGElement>(".spot")].flatMap((group, at, all) => {
      const { e, f } = group.transform.baseVal[0].matrix;
      const isOnLoop = at + 1 === end || at + 1 === all.length;
      return !isOnLoop && canvas?.isPointInPath(loop, e, f) ? [at + 1] : [];
    });
  }, from);
}

test("a stroke may start and end anywhere on its discs", async ({ page }) => {
  await startGame(page, "sprouts?start=3");
  await move(page, async () => drag(page, [await centre(page, 2), await centre(page, 3)]));
  for (let turn = 0; turn < 8; turn++) {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => 14 * part((turn * Math.PI) / 4));
    await move(page, async () =>
      drag(page, [await centre(page, 1, [-dx, -dy]), await centre(page, 4, [dx, dy])]),
    );
    await expect(moves(page)).toHaveText([/2\(4\)3/, /1\(5\)4/]);
    await button(page, "Undo").click();
    await expect(moves(page)).toHaveCount(1);
  }
});

test("the paper zooms and pans by mouse and keyboard, and strokes follow it", async ({ page }) => {
  await startGame(page, "sprouts?start=20");
  const before = await centre(page, 8);
  await page.mouse.move(...before);
  await page.mouse.wheel(0, -150);
  await expect.poll(async () => (await view(page)).side).toBeLessThan(700);
  const after = await centre(page, 8);
  expect(Math.hypot(after[0] - before[0], after[1] - before[1])).toBeLessThan(2);

  const { left } = await view(page);
  await drag(page, [await centre(page, 8, [0, 80]), await centre(page, 8, [-40, 80])]);
  await expect.poll(async () => (await view(page)).left).toBeGreaterThan(left + 20);
  await move(page, async () => drag(page, [await centre(page, 8), await centre(page, 9)]));
  await expect(moves(page)).toHaveText([/8\(21\)9/]);

  await paper(page).press("0");
  await expect(paper(page)).toHaveAttribute("viewBox", "0 0 1000 1000");
  for (const key of ["+", "+", "ArrowUp"]) await paper(page).press(key);
  await expect.poll(async () => (await view(page)).top).toBeCloseTo(211, 0);
  await spot(page, 20).press("Enter");
  await expect.poll(async () => (await view(page)).top).toBeGreaterThan(400);
  await button(page, "Show all the paper").click();
  await button(page, "Zoom in").click();
  await expect.poll(async () => (await view(page)).side).toBeCloseTo(667, 0);
  await button(page, "Zoom out").click();
  await expect(paper(page)).toHaveAttribute("viewBox", "0 0 1000 1000");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a tap that slips picks its spot, and a stroke may overshoot", async ({ page, context }) => {
    await startGame(page, "sprouts?start=2");
    for (const number of [1, 2]) {
      const slip = [await centre(page, number, [2, 0]), await centre(page, number, [11, 4])];
      await touch(page, context, [[slip[0]], [slip[1]]]);
      await expect(spot(page, number)).toHaveAttribute("aria-pressed", "true");
    }
    await expect(button(page, "Draw 1(3)2")).toBeEnabled();
    const stroke = [await centre(page, 1, [-8, 0]), await centre(page, 2, [8, 0])];
    await touch(page, context, [[stroke[0]], [await centre(page, 2)], [stroke[1]]]);
    await expect(moves(page)).toHaveText([/1\(3\)2/]);
  });

  test("two fingers zoom and play no move, and one then pans", async ({ page, context }) => {
    await startGame(page, "sprouts?start=2");
    const pinch = [[await centre(page, 1), await centre(page, 2)]];
    pinch.push(
      await places(page, [0.2, 0.5], [0.8, 0.5]),
      await places(page, [0.1, 0.5], [0.9, 0.5]),
    );
    await touch(page, context, pinch);
    await expect.poll(async () => (await view(page)).side).toBeLessThan(550);
    const { top } = await view(page);
    const pan = await places(page, [0.5, 0.2], [0.5, 0.3], [0.5, 0.4]);
    await touch(
      page,
      context,
      pan.map((place) => [place]),
    );
    await expect.poll(async () => (await view(page)).top).toBeLessThan(top - 80);
    await expect(page.getByText("No moves yet.")).toBeVisible();
    await expect(page.getByRole("alert")).toBeEmpty();
  });
});

test("a hint is found among 30 spots with eleven pairs joined", async ({ page }) => {
  const pairs = Array.from({ length: 11 }, (_, at) => `${2 * at + 1}-${2 * at + 2}`);
  await startGame(page, `sprouts?notation=2&start=30:${pairs.join("+")}`);
  await button(page, "Hint").click();
  await move(page, () => page.locator(".hint button").first().click());
});

test("the explorer draws a loop round the spots that it was drawn round", async ({ page }) => {
  await page.goto("/#/explore/sprouts?start=5&notation=2");
  for (const [one, other] of [
    [2, 3],
    [5, 4],
  ]) {
    const side = one === 2 ? 1 : -1;
    await expect(spot(page, 1)).toBeVisible();
    await move(page, async () =>
      drag(page, [
        await centre(page, 1),
        await centre(page, one, [60 * side, -60]),
        await centre(page, other, [60 * side, 60]),
        await centre(page, other, [-60 * side, 60]),
        await centre(page, 1),
      ]),
    );
    await page.reload();
    await expect(moves(page)).toHaveCount(1);
    expect(await spotsInFirstLoop(page, 1)).toEqual([one, other].sort());
    await page.goBack();
    await expect(moves(page)).toHaveCount(0);
  }
});

test("the explorer draws a loop round the spots that a move names", async ({ page }) => {
  for (const named of ["2,3", "4,5", "2,3,5"]) {
    await page.goto("/#/explore/sprouts?start=5&notation=2");
    await expect(page.getByText("No moves yet.")).toBeVisible();
    await expect(spot(page, 1)).toBeVisible();
    await page.getByLabel("Type a move").fill(`1(6)1[${named}]`);
    await move(page, () => page.keyboard.press("Enter"));
    expect((await spotsInFirstLoop(page, 1)).join()).toBe(named);
  }
  await page.goto("/#/explore/sprouts?start=5&notation=2");
  await expect(page.getByText("No moves yet.")).toBeVisible();
  await move(page, () => button(page, "Best move: 1(6)1[2,3]").click());
  expect(await spotsInFirstLoop(page, 1)).toEqual([2, 3]);
});
