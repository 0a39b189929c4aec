// The props and hooks that all boards share. A board draws the server's scene, and turns input into
// gestures.
import { useLayoutEffect } from "preact/hooks";
import { useFetched } from "../hooks";
import type { AnalysedMove, MoveEntry, Table } from "../types";

export interface Control {
  /** A refusal is shown by the page. */
  play(entry: MoveEntry): Promise<void>;
  draft<Draft>(gesture: string): Promise<Draft & { move: string }>;
  showError(error: unknown): void;
  /** A board calls this when the player begins another attempt. */
  clearError(): void;
}

export interface BoardProps<Scene = unknown, Last = unknown> {
  table: Table<Scene, Last>;
  /** This is set only while a person at this browser is to move. */
  control?: Control;
  /** A sentence that says why there is no control. */
  whyNoMove?: string;
  /** A move to mark, such as a hint. The position is still drawn as it is. */
  highlighted?: string;
  outcomes?: AnalysedMove[];
  pairing?: string[][];
  /** Draws only the picture, without controls or labels. */
  bare?: boolean;
}

/** Changes with every move and every undo. */
export function turnKey(table: Table): string {
  return `${table.moves.length} ${table.position}`;
}

/** Scrolls the board into view on a narrow screen, where the page's buttons are below it. */
export function revealBoard(): void {
  if (matchMedia("(max-width: 58rem)").matches)
    document.querySelector(".stage .board > :first-child")?.scrollIntoView({ block: "nearest" });
}

/**
 * Fetches the server's preview of a gesture. The last preview stays until the next one arrives, and
 * a refusal stays until the gesture changes.
 */
export function useDraft<Draft>(
  { table, control }: BoardProps,
  gesture: string | undefined,
): (Draft & { move: string; gesture: string }) | undefined {
  const key = turnKey(table);
  const { value, error } = useFetched(
    gesture && control ? `${key}\n${gesture}` : null,
    async (signal) => {
      try {
        return control && gesture
          ? { key, draft: { ...(await control.draft<Draft>(gesture)), gesture } }
          : undefined;
      } catch (refusal) {
        if (!signal.aborted) control?.showError(refusal);
        throw refusal;
      }
    },
  );
  useLayoutEffect(() => (error ? control?.clearError : undefined), [error, gesture]);
  return !error && value?.key === key ? value.draft : undefined;
}

/** Makes an SVG element act as a button. */
export function pressable(label: string, press: () => void): object {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}
