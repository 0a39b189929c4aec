// The tutorial "How to play". The server plays out the position of each picture, and supplies the
// summary of the rules.
import type { JSX } from "preact";
import { Board } from "../boards";
import type { Example, Presentation } from "../games";
import { useTable } from "../hooks";
import { type Game, NOTATION, type Table } from "../types";
import { RuleSummary } from "./game-heading";

export function gameOf(game: string, { start, moves = [], flags = {} }: Example): Game {
  return {
    game,
    start,
    flags,
    seed: "0",
    notation: NOTATION,
    moves: moves.map((move) => ({ move })),
  };
}

export function Illustration({ game, example }: { game: string; example: Example }): JSX.Element {
  const { value } = useTable(gameOf(game, example));
  return <div class="illustration">{value && <Board table={value} bare />}</div>;
}

interface TutorialProps {
  game: string;
  presentation: Presentation;
  /** The game whose rules are stated. */
  table?: Table;
}

export function Tutorial({ game, presentation, table }: TutorialProps): JSX.Element {
  return (
    <>
      {table && <RuleSummary table={table} />}
      <ol class="lessons">
        {presentation.lessons.map((lesson) => (
          <li>
            <Illustration game={game} example={lesson} />
            <p>{lesson.text}</p>
          </li>
        ))}
      </ol>
      {table && Object.keys(table.flags).length > 0 && (
        <small>The pictures show the usual rules.</small>
      )}
    </>
  );
}
