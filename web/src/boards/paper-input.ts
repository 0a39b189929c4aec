// Tells apart what pointers do on the Sprouts paper: a tap, a stroke, a pan or a pinch.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { distance, type Point, simplified, type Spot } from "./curves";
import { isZoomed, moved, pinched, pointAt, type View } from "./paper-view";

const TAP_SLIP_PIXELS = 14; // A pointer that goes no further has tapped.
const TOUCH_PIXELS = 22; // A tap reaches a spot from this far, or from TOUCH_RADIUS if that is more.
const TOUCH_RADIUS = 48;
const RING_SCALE = 1.4; // The outer radius of a spot's ring, as a multiple of its disc's.
const STEP_PIXELS = 3; // The least distance between the points of a stroke.
const STROKE_TOLERANCE = 1; // A stroke is sent without the points that bend it less than this.
const MAX_POINTS = 2000;
const MIDDLE_BUTTON = 1;

type PaperEvent = JSX.TargetedPointerEvent<SVGSVGElement>;

interface PaperInput {
  view: View;
  /** Changes the view from its latest value, which may not have been drawn yet. */
  changeView(change: (view: View) => View): void;
  spots: Spot[];
  canDraw: boolean;
  onInk(points: Point[]): void;
  onTap(spot: Spot | undefined): void;
  onStroke(points: Point[]): void;
}

interface Drag {
  pans: boolean;
  /** A second finger or another button means that the drag is no tap. */
  canTap: boolean;
  start: Point;
  farthestPixels: number;
  points: Point[];
}

/** Returns the place of an event in the paper's element, as shares of its width and height. */
export function placeOf(event: MouseEvent & { currentTarget: Element }): Point {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

function liveSpotNear(spots: Spot[], point: Point, reach: number): Spot | undefined {
  const away = ({ x, y }: Spot): number => distance([x, y], point);
  return spots
    .filter((spot) => spot.lives > 0 && away(spot) < reach)
    .sort((a, b) => away(a) - a.radius - (away(b) - b.radius))[0];
}

function staysOn(spot: Spot | undefined, points: Point[]): boolean {
  return (
    !!spot && points.every((point) => distance([spot.x, spot.y], point) <= spot.radius * RING_SCALE)
  );
}

/** Returns the pointer handlers of the paper's element. */
export function usePaperInput(input: PaperInput): JSX.SVGAttributes<SVGSVGElement> {
  const { view, changeView, spots, canDraw } = input;
  const places = useRef(new Map<number, Point>()).current;
  const drag = useRef<Drag | null>(null);
  const pixelsOf = (event: PaperEvent): number => event.currentTarget.getBoundingClientRect().width;

  const onPointerDown = (event: PaperEvent): void => {
    if (event.button > MIDDLE_BUTTON) return;
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
    if (event.isPrimary) places.clear();
    event.currentTarget.setPointerCapture(event.pointerId);
    const start = placeOf(event);
    const point = pointAt(view, start);
    places.set(event.pointerId, start);
    const canTap = canDraw && places.size === 1 && event.button === 0;
    const reach = Math.min(TOUCH_RADIUS, (2 * TOUCH_PIXELS * view.side) / pixelsOf(event));
    const isOnSpot = spots.some(
      (spot) =>
        spot.lives > 0 &&
        distance([spot.x, spot.y], point) < Math.max(reach, spot.radius * RING_SCALE),
    );
    const pans = !canTap || (isZoomed(view) && !isOnSpot);
    drag.current = { pans, canTap, start, farthestPixels: 0, points: [point] };
    input.onInk([]);
  };

  const onPointerMove = (event: PaperEvent): void => {
    const before = places.get(event.pointerId);
    if (!before || !drag.current) return;
    const now = placeOf(event);
    places.set(event.pointerId, now);
    const { pans, start, farthestPixels, points } = drag.current;
    drag.current.farthestPixels = Math.max(farthestPixels, distance(start, now) * pixelsOf(event));
    const other = [...places].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return changeView((old) => pinched(old, [before, other], [now, other]));
    if (pans) return changeView((old) => moved(old, 1, before, now));
    const point = pointAt(view, now);
    const step = (STEP_PIXELS * view.side) / pixelsOf(event);
    if (distance(point, points.at(-1) ?? point) > step) points.push(point);
    input.onInk([...points]);
  };

  const onPointerUp = (event: PaperEvent): void => {
    if (!places.delete(event.pointerId) || !drag.current?.canTap) return;
    const { pans, farthestPixels } = drag.current;
    const points = [...drag.current.points, pointAt(view, placeOf(event))];
    drag.current = null;
    const reach = Math.max(TOUCH_RADIUS, (TOUCH_PIXELS * view.side) / pixelsOf(event));
    const spot = points[0] && liveSpotNear(spots, points[0], reach);
    if (farthestPixels <= TAP_SLIP_PIXELS || (!pans && staysOn(spot, points))) {
      input.onInk([]);
      input.onTap(spot);
    } else if (!pans) {
      let kept = simplified(points, STROKE_TOLERANCE);
      for (let tolerance = 2; kept.length > MAX_POINTS; tolerance *= 2)
        kept = simplified(kept, tolerance);
      input.onStroke(kept.map(([x, y]) => [Math.round(x), Math.round(y)]));
    }
  };

  const onPointerCancel = (event: PaperEvent): void => {
    places.delete(event.pointerId);
    if (places.size === 0) drag.current = null;
    input.onInk([]);
  };

  return { onPointerDown, onPointerMove, onPointerUp, onPointerCancel };
}
