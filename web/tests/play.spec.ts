// Each game to its end, by the gestures that players use.
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { PENCIL } from "../bench/server";
import {
  button,
  cell,
  expect,
  followHint,
  move,
  moves,
  playToEnd,
  startGame,
  test,
} from "./fixtures";

type Point = [number, number];

async function onScreen(page: Page, points: Point[]): Promise<Point[]> {
  const box = await page.locator(".stage .paper").boundingBox();
  if (!box) throw new Error("there is no paper");
  return points.map(([x, y]) => [box.x + (x * box.width) / 1000, box.y + (y * box.height) / 1000]);
}

async function draw(page: Page, points: Point[]) {
  const [[x, y], ...rest] = await onScreen(page, points);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 3 });
  await page.mouse.up();
}

function spotOnPaper(page: Page, number: number): Promise<Point> {
  return button(page, new RegExp(`^Spot ${number},`)).evaluate((spot: SVGGElement): Point => {
    const { e, f } = spot.transform.baseVal[0].matrix;
    return [e, f];
  });
}

/** The points of the curve that a hint shows. */
async function hintedCurve(page: Page): Promise<Point[]> {
  await button(page, "Hint").click();
  await page.locator(".draft").waitFor({ state: "attached" });
  return page
    .locator(".draft")
    .evaluate((path: SVGPathElement) =>
      Array.from({ length: 25 }, (_, at) =>
        path.getPointAtLength((at * path.getTotalLength()) / 24),
      ).map(({ x, y }): Point => [x, y]),
    );
}

test("Sprouts is drawn by mouse, and a crossing is refused", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await startGame(page, "sprouts?start=2");
  await move(page, () =>
    draw(page, [
      [296, 500],
      [500, 300],
      [704, 500],
    ]),
  );
  await expect(moves(page)).toHaveText([/1\(3\)2/]);
  const first = await spotOnPaper(page, 1);
  await draw(page, [first, [450, 900], [400, 40], [960, 40], await spotOnPaper(page, 2)]);
  await expect(page.getByRole("alert")).toHaveText("The curve crosses a line.");
  await draw(page, [[100, 900], first]);
  await expect(page.getByRole("alert")).toHaveText("A curve must start on a spot.");
  while (!/wins/.test((await page.getByRole("status").textContent()) ?? ""))
    await move(page, async () => draw(page, await hintedCurve(page)));
  await expect(page.getByRole("status")).toHaveText("Player 2 wins");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("Sprouts is drawn by touch", async ({ page, context }) => {
    await startGame(page, "sprouts?start=2");
    const session = await context.newCDPSession(page);
    const loop = await onScreen(page, [
      [296, 500],
      [380, 380],
      [300, 250],
      [180, 380],
      [290, 495],
    ]);
    for (const [at, [x, y]] of loop.entries())
      await session.send("Input.dispatchTouchEvent", {
        type: at === 0 ? "touchStart" : "touchMove",
        touchPoints: [{ x, y }],
      });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(moves(page)).toHaveText([/1\(3\)1/]);
  });

  test("no page is wider than the screen", async ({ page }) => {
    for (const path of [
      "",
      "new/saaguan",
      "explore/mnk?start=15,15,5",
      "explore/qnim?start=30:h,cx",
      "explore/sprouts",
      "explore/saaguan",
    ]) {
      await page.goto(`/#/${path}`);
      await expect(page.locator(".board").first()).toBeVisible();
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth),
        path,
      ).toBeLessThanOrEqual(390);
    }
  });
});

test("Sprouts is played against the engine by picking spots with the keyboard", async ({
  page,
}) => {
  await startGame(page, "sprouts?start=3", "Against the engine");
  const spot = (number: number) => button(page, new RegExp(`^Spot ${number},`));
  await spot(1).press("Enter");
  await spot(1).press("Enter");
  await expect(page.getByText("Pick other spots to go round them.")).toBeVisible();
  await spot(2).press("Space");
  await move(page, () => button(page, /^Draw 1\(4\)1\[[23]\]/).click());
  await playToEnd(page, () => followHint(page));
  await expect(page.getByRole("status")).toHaveText("You win");
});

test("in misère Sprouts, whoever draws the last curve loses", async ({ page }) => {
  await startGame(page, "sprouts?start=1&flag.misere=");
  for (const typed of ["1(2)1", "1(3)2"]) {
    await page.getByLabel("Type a move").fill(typed);
    await move(page, () => page.keyboard.press("Enter"));
  }
  await expect(page.getByRole("status")).toHaveText("Player 1 wins");
});

test("Tactics is dragged and typed", async ({ page }) => {
  await startGame(page, "tactics?start=3x3");
  await move(page, () => cell(page, "a2").dragTo(cell(page, "c2")));
  await cell(page, "a1").dragTo(cell(page, "a3"));
  await expect(page.getByRole("alert")).toContainText(/a2/i);
  await cell(page, "a3").focus();
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await move(page, () => page.keyboard.press("Enter"));
  await page.getByLabel("Type a move").fill("a1-b1");
  await move(page, () => page.keyboard.press("Enter"));
  await move(page, () => cell(page, "c1").click());
  await expect(moves(page)).toHaveText([/a2-c2/, /a3-c3/, /a1-b1/, /c1/]);
  await expect(page.getByRole("status")).toHaveText("Player 1 wins");
});

test("a game has undo, outlives a reload, and has a record that the command line reads", async ({
  page,
}, info) => {
  await startGame(page, "mnk?start=3,3,3");
  for (const name of ["b2", "a1", "c3"]) await move(page, () => cell(page, name).click());
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(2);
  await page.reload();
  await expect(moves(page)).toHaveCount(2);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  await download.saveAs(info.outputPath("game.txt"));
  execFileSync(
    PENCIL,
    ["play", "--load", info.outputPath("game.txt"), "--save", info.outputPath("later.txt")],
    { input: "a2\nb1\n" },
  );

  await page.goto("/");
  await page.getByLabel("Load a record").setInputFiles(info.outputPath("later.txt"));
  await expect(moves(page)).toHaveCount(4);
  await move(page, () => cell(page, "c2").click());
  await expect(page.getByRole("status")).toHaveText("X wins");
  await expect(page.locator(".won")).toHaveCount(3);
});

test("a cube is won through its layers", async ({ page }) => {
  await startGame(page, "mnk?start=3^3", "Against the engine");
  await expect(page.getByRole("group", { name: /^Layer/ })).toHaveCount(3);
  await move(page, () => cell(page, "2.2.2").click());
  await playToEnd(page, () => followHint(page));
  await expect(page.getByRole("status")).toHaveText("You win");
});

test("Quantum Nim is played against the quantum player", async ({ page }) => {
  await page.goto("/#/new/qnim?start=9");
  await page.getByLabel("Player 2").selectOption("quantum");
  await button(page, "Start").click();
  await expect(button(page, /^CX/)).toBeDisabled();
  for (const gate of [/^H /, /^CX/]) await button(page, gate).click();
  await expect(page.getByRole("img", { name: "Circuit: h, cx" })).toBeVisible();
  await move(page, () => button(page, "End turn").click());
  await expect(page.getByText(/How the quantum player chose/)).toBeVisible();
  await playToEnd(page, async () => {
    await button(page, /^X/).click();
    await button(page, "End turn").click();
  });
  await expect(page.getByText("Measured: no stick came back")).toBeVisible();
});

test("Saaguan is played by three, with a preview of each turn", async ({ page }) => {
  await startGame(page, "saaguan?flag.board=mini-hex&flag.seats=3");
  const playTurn = () => move(page, () => button(page, /^Play this turn/).click());
  for (const name of ["a4", "g4", "d7"]) {
    await page.locator(`[data-cell=${name}]`).click();
    await button(page, "Add a robot facing E").click();
    await expect(page.getByText(`What +${name}E would do`)).toBeVisible();
    await playTurn();
  }
  // Red enters the arena. The others only turn round, and so resign.
  await button(page, /^Red robot/).click();
  await button(page, /Forward/).click();
  await expect(page.getByText("Red a4 advances to b4")).toBeVisible();
  await playTurn();
  for (let status; !/wins/.test((status = (await page.getByRole("status").textContent()) ?? ""));) {
    await button(page, new RegExp(`^${status.split(" ")[0]} robot`)).press("Enter");
    await button(page, /Left/).click();
    await playTurn();
  }
  await expect(page.getByRole("status")).toHaveText("Red wins");
});
