// Draws a grid of squares in one or more layers. The grid is a single Tab stop, and the arrow keys
// move within it.
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

export interface GridScene {
  rows: number;
  columns: number;
  names: string[];
  marks: string;
}

export interface Cells {
  cells: number[];
}

export interface Square {
  state: string;
  classes: string;
  content?: ComponentChildren;
}

interface GridProps {
  scene: GridScene;
  bare?: boolean;
  active: boolean;
  square(cell: number): Square;
  onPress(cell: number, event: MouseEvent): void;
  onArrow?(from: number, to: number, event: KeyboardEvent): void;
}

export function range(count: number): number[] {
  return [...Array(count).keys()];
}

/** A finger covers more than one cell that is narrower than this. */
const MIN_TOUCH_PIXELS = 40;

/** Whether a finger may have missed the cell that it meant, so that its move needs confirming. */
export function isRoughTouch(event: PointerEvent): boolean {
  const cell = (event.target as Element).closest(".square");
  return event.pointerType === "touch" && !!cell && cell.clientWidth < MIN_TOUCH_PIXELS;
}

interface ConfirmationProps {
  move: string;
  onPlay(): void;
  onCancel(): void;
}

export function Confirmation({ move, onPlay, onCancel }: ConfirmationProps): JSX.Element {
  return (
    <div class="tools">
      <button class="primary" onClick={onPlay}>
        Play {move}
      </button>
      <button onClick={onCancel}>Cancel</button>
      <small>Or tap it again.</small>
    </div>
  );
}

export function Grid({ scene, bare, active, square, onPress, onArrow }: GridProps): JSX.Element {
  const { rows, columns, names } = scene;
  const size = rows * columns;
  const layers = names.length / size;
  const isCube = !/^[a-z]/.test(names[0] ?? "");
  const [cursor, setCursor] = useState(0);
  const root = useRef<HTMLDivElement>(null);

  const onKeyDown = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowLeft: cursor % columns > 0 ? -1 : 0,
      ArrowRight: cursor % columns < columns - 1 ? 1 : 0,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -size,
      PageDown: size,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = root.current?.querySelector<HTMLElement>(`[data-cell="${cursor + step}"]`);
    next?.focus();
    if (next) onArrow?.(cursor, cursor + step, event);
  };

  const cellAt = (cell: number): JSX.Element => {
    const { state, classes, content } = square(cell);
    if (bare) return <div class={`square ${classes}`}>{content}</div>;
    return (
      <button
        class={`square ${classes}`}
        data-cell={cell}
        tabIndex={cell === Math.min(cursor, names.length - 1) ? 0 : -1}
        aria-label={`${names[cell]}, ${state}`}
        aria-disabled={!active}
        onFocus={() => setCursor(cell)}
        onClick={(event) => active && onPress(cell, event)}
      >
        {content}
      </button>
    );
  };

  const across =
    layers === 1
      ? 1
      : layers <= 4 && rows !== 3
        ? 2
        : Math.min(rows, Math.ceil(Math.sqrt(layers)) + 1);
  const labels = !bare && !isCube;
  return (
    <div
      ref={root}
      class={`layers ${active ? "active" : ""}`}
      style={{
        "--across": across,
        "--columns": columns,
        "--shape": (across * columns) / (Math.ceil(layers / across) * rows),
      }}
      onKeyDown={onKeyDown}
    >
      {range(layers).map((layer) => (
        <div
          class={`layer ${labels ? "labelled" : ""}`}
          role="group"
          aria-label={layers > 1 ? `Layer ${layer + 1}` : "Board"}
        >
          {labels && (
            <div class="ranks" aria-hidden="true">
              {range(rows).map((row) => (
                <span>{rows - row}</span>
              ))}
            </div>
          )}
          <div class="squares">{range(size).map((at) => cellAt(layer * size + at))}</div>
          {labels && (
            <div class="files" aria-hidden="true">
              {range(columns).map((column) => (
                <span>{names[column]?.replace(/\d+/, "")}</span>
              ))}
            </div>
          )}
          {layers > 1 && !bare && (
            <small>Layer {names[layer * size]?.split(".").slice(0, -2).join(".")}</small>
          )}
        </div>
      ))}
    </div>
  );
}
