// Lists a position's moves as buttons, grouped by their outcomes.
import type { JSX } from "preact";
import { useStateFor } from "../hooks";
import type { AnalysedMove } from "../types";
import { outcomeSign, outcomeWord } from "../parts/outcomes";

export interface MoveActions {
  play(move: string): void;
  /** Highlights a move on the board, or none. */
  point(move: string | undefined): void;
}

/** Makes a button play a move, and highlight it while the button is pointed at. */
export function moveHandlers(move: string, { play, point }: MoveActions): object {
  return {
    onClick: () => play(move),
    onPointerEnter: () => point(move),
    onFocus: () => point(move),
    onPointerLeave: () => point(undefined),
    onBlur: () => point(undefined),
  };
}

interface MoveOutcomesProps {
  moves: AnalysedMove[];
  turn: string;
  actions: MoveActions;
}

const GROUPS = {
  win: "Winning",
  chance: "By their chance to win",
  draw: "Drawing",
  unknown: "Not solved",
  loss: "Losing",
};
const FIRST_SHOWN = 30;
const FIRST_UNSOLVED = 6;

function tone({ outcome, win_probability = 0.5 }: AnalysedMove): string {
  if (outcome !== "chance") return outcome;
  return win_probability > 0.5 ? "win" : win_probability < 0.5 ? "loss" : "draw";
}

export function MoveOutcomes({ moves, turn, actions }: MoveOutcomesProps): JSX.Element {
  const [showsAll, setShowsAll] = useStateFor(turn, false);
  return (
    <>
      {Object.entries(GROUPS).map(([outcome, title]) => {
        const group = moves
          .filter((move) => move.outcome === outcome)
          .sort((a, b) => (b.win_probability ?? 0) - (a.win_probability ?? 0));
        if (group.length === 0) return null;
        const count = showsAll
          ? group.length
          : outcome === "unknown"
            ? FIRST_UNSOLVED
            : FIRST_SHOWN;
        return (
          <div role="group" aria-label={title}>
            <h3>
              {title} <span class="faint">{group.length}</span>
            </h3>
            <div class="row wrap">
              {group.slice(0, count).map((move) => (
                <button
                  class={`chip outcome ${tone(move)}`}
                  aria-label={`${move.move} ${outcomeWord(move)}`}
                  {...moveHandlers(move.move, actions)}
                >
                  <b>{outcomeSign(move)}</b> {move.move}
                </button>
              ))}
              {group.length > count && (
                <button class="chip" onClick={() => setShowsAll(true)}>
                  Show all
                </button>
              )}
            </div>
          </div>
        );
      })}
    </>
  );
}
