// The part of the Sprouts paper that is in view, and the controls that zoom and pan it.
import type { JSX } from "preact";
import { between, distance, type Point } from "./curves";

export const PAPER = 1000;
const MAX_ZOOM = 6;
const ZOOM_STEP = 1.5;
const PAN_STEP = 0.15; // An arrow key moves the view by this share of its side.
const WHEEL_PIXELS_PER_DOUBLING = 250;
const PIXELS_PER_WHEEL_LINE = 33;

/** A square of the paper. */
export interface View {
  left: number;
  top: number;
  side: number;
}

export const WHOLE_PAPER: View = { left: 0, top: 0, side: PAPER };

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function isZoomed(view: View): boolean {
  return view.side < PAPER;
}

/** A place in the view is given as shares of its width and height. */
export function pointAt({ left, top, side }: View, [across, down]: Point): Point {
  return [left + across * side, top + down * side];
}

/** Zooms by `factor`, and puts the point that was at the place `from` at the place `to`. */
export function moved(view: View, factor: number, from: Point = [0.5, 0.5], to = from): View {
  const wanted = clamp(view.side / factor, PAPER / MAX_ZOOM, PAPER);
  const side = wanted > PAPER - 1 ? PAPER : wanted;
  const [x, y] = pointAt(view, from);
  return {
    left: clamp(x - to[0] * side, 0, PAPER - side),
    top: clamp(y - to[1] * side, 0, PAPER - side),
    side,
  };
}

/** Follows two fingers from their old places to their new ones. */
export function pinched(view: View, before: [Point, Point], now: [Point, Point]): View {
  const factor = distance(...now) / distance(...before) || 1;
  return moved(view, factor, between(...before, 0.5), between(...now, 0.5));
}

/** Pans no further than it must to bring a point well into view. */
export function showing(view: View, [x, y]: Point): View {
  const place: Point = [(x - view.left) / view.side, (y - view.top) / view.side];
  return moved(view, 1, place, [clamp(place[0], 0.15, 0.85), clamp(place[1], 0.15, 0.85)]);
}

/** Returns nothing if the wheel should scroll the page instead. */
export function afterWheel(view: View, event: WheelEvent, place: Point): View | undefined {
  const pageScrolls = event.deltaY > 0 || scrollY > 0;
  if (!isZoomed(view) && !event.ctrlKey && pageScrolls) return undefined;
  const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_WHEEL_LINE);
  // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
  const doublings = (-pixels * (event.ctrlKey ? 4 : 1)) / WHEEL_PIXELS_PER_DOUBLING;
  return moved(view, 2 ** clamp(doublings, -0.6, 0.6), place);
}

/** Returns nothing if the key has no meaning for the view. */
export function afterKey(view: View, event: KeyboardEvent): View | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const pan = (across: number, down: number): View | undefined =>
    isZoomed(view) ? moved(view, 1, [across * PAN_STEP, down * PAN_STEP], [0, 0]) : undefined;
  const views: Record<string, View | undefined> = {
    "+": moved(view, ZOOM_STEP),
    "=": moved(view, ZOOM_STEP),
    "-": moved(view, 1 / ZOOM_STEP),
    "0": WHOLE_PAPER,
    ArrowLeft: pan(-1, 0),
    ArrowRight: pan(1, 0),
    ArrowUp: pan(0, -1),
    ArrowDown: pan(0, 1),
  };
  return views[event.key];
}

export function ZoomButtons({
  view,
  onChange,
}: {
  view: View;
  onChange(view: View): void;
}): JSX.Element {
  const button = (text: string, label: string, next: View, reason: string): JSX.Element => (
    <button
      aria-label={label}
      aria-disabled={next.side === view.side}
      title={next.side === view.side ? reason : label}
      onClick={() => onChange(next)}
    >
      {text}
    </button>
  );
  const isWhole = "The whole paper is in view";
  return (
    <div class="zoom" role="group" aria-label="Zoom">
      {button("−", "Zoom out", moved(view, 1 / ZOOM_STEP), isWhole)}
      {button("+", "Zoom in", moved(view, ZOOM_STEP), "This is the closest view")}
      {button("All", "Show all the paper", WHOLE_PAPER, isWhole)}
    </div>
  );
}
