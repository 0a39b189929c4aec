// Smooth paths, and the morph from one Sprouts drawing to the next.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { prefersReducedMotion } from "../hooks";

export type Point = [x: number, y: number];

export interface Spot {
  number: number;
  x: number;
  y: number;
  /** The radius of its disc, which is smaller where there is little room. */
  radius: number;
  lives: number;
}

export interface SproutsScene {
  spots: Spot[];
  lines: Point[][];
}

const MORPH_MILLISECONDS = 550;
const MORPH_POINTS = 40;

export function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(ax - bx, ay - by);
}

export function between([ax, ay]: Point, [bx, by]: Point, share: number): Point {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const along = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
  const share = Math.min(Math.max(along / distance(from, to) ** 2 || 0, 0), 1);
  return distance(point, between(from, to, share));
}

/** Drops points, and stays within `tolerance` of them all (Ramer, Douglas and Peucker). */
export function simplified(points: Point[], tolerance: number): Point[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return points;
  const gaps = points.map((point) => distanceToSegment(point, first, last));
  const widest = gaps.reduce((most, gap) => Math.max(most, gap));
  if (widest <= tolerance) return [first, last];
  const at = gaps.indexOf(widest);
  return [
    ...simplified(points.slice(0, at + 1), tolerance),
    ...simplified(points.slice(at), tolerance).slice(1),
  ];
}

/** Each bend is rounded off between the middles of its two segments. */
export function smoothPath(points: Point[]): string {
  const steps = points.map((point, at) => {
    const next = points[at + 1];
    if (at === 0 || !next) return `${at === 0 ? "M" : "L"}${point}`;
    return `Q${point} ${at + 2 === points.length ? next : between(point, next, 0.5)}`;
  });
  return steps.join("");
}

function resample(points: Point[]): Point[] {
  const segments = points.slice(1).map((to, at): [Point, Point] => [points[at] ?? to, to]);
  const total = segments.reduce((sum, [from, to]) => sum + distance(from, to), 0);
  const spread: Point[] = [];
  let walked = 0;
  for (const [from, to] of segments) {
    const length = distance(from, to);
    for (
      let next;
      (next = (spread.length * total) / MORPH_POINTS) < walked + length &&
      spread.length < MORPH_POINTS;
    )
      spread.push(between(from, to, (next - walked) / length));
    walked += length;
  }
  return [...spread, ...points.slice(-1)];
}

// Lines and spots keep their order from move to move.
function blend(from: SproutsScene, to: SproutsScene, share: number): SproutsScene {
  return {
    spots: to.spots.map((spot, at) => {
      const old = from.spots[at] ?? spot;
      const [x, y] = between([old.x, old.y], [spot.x, spot.y], share);
      return { ...spot, x, y, radius: old.radius + (spot.radius - old.radius) * share };
    }),
    lines: to.lines.map((line, at) => {
      const old = resample(from.lines[at] ?? line);
      return resample(line).map((point, index) => between(old[index] ?? point, point, share));
    }),
  };
}

/** Returns the scene to draw now, animating from the previous scene of the same game. */
export function useAnimatedScene(scene: SproutsScene, start: string, turn: string): SproutsScene {
  const [frame, setFrame] = useState<SproutsScene | null>(null);
  const before = useRef({ scene, start });
  useLayoutEffect(() => {
    const from = before.current;
    before.current = { scene, start };
    if (from.scene === scene || from.start !== start || prefersReducedMotion())
      return setFrame(null);
    const began = performance.now();
    let request = 0;
    const step = (): void => {
      const share = (performance.now() - began) / MORPH_MILLISECONDS;
      setFrame(share < 1 ? blend(from.scene, scene, 1 - (1 - share) ** 3) : null);
      if (share < 1) request = requestAnimationFrame(step);
    };
    step();
    return () => cancelAnimationFrame(request);
  }, [turn]);
  return frame ?? scene;
}
