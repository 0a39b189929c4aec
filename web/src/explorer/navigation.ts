// Moves the explorer from one position to another. The address holds the position.
import { useRef } from "preact/hooks";
import { post } from "../api";
import { exploreLink, linkTo, randomSeed } from "../links";
import type { Game, MoveEntry, Table } from "../types";

/** Returns a table's game in the engine's own spelling, so that two games can be compared. */
export function gameOfTable({ game, flags, start, moves, notation }: Table): Game {
  return { game, flags, start, moves, notation, seed: "0" };
}

export function startKey({ game, flags, start }: Game): string {
  return JSON.stringify([game, flags, start]);
}

export function startsWith(game: Game, beginning: Game): boolean {
  const text = (entry?: MoveEntry): string => JSON.stringify([entry?.move, entry?.chance]);
  return (
    startKey(game) === startKey(beginning) &&
    beginning.moves.every((entry, at) => text(entry) === text(game.moves[at]))
  );
}

/** Links to the game's first `count` moves, followed by any others. */
export function linkAfter(game: Game, count: number, others: string[] = []): string {
  const moves = [...game.moves.slice(0, count), ...others.map((move) => ({ move }))];
  return linkTo("explore", { ...game, moves });
}

/** Links to a new game that starts from the table's position. */
export function playLink({ game, flags, position, notation }: Table): string {
  return linkTo("new", { game, flags, start: position, notation });
}

/** Plays moves and goes to their position, unless the user has gone elsewhere meanwhile. */
export async function playMoves(
  game: Game,
  entries: MoveEntry[],
  go: "assign" | "replace" = "assign",
): Promise<void> {
  const from = location.hash;
  const moves = [...game.moves, ...entries];
  const table = await post<Table>("/tables", { ...game, seed: randomSeed(), moves });
  if (location.hash === from) location[go](exploreLink(table));
}

/** Returns the game together with any later moves that were taken back. */
export function useWholeLine(game: Game): Game {
  const line = useRef(game);
  if (!startsWith(line.current, game)) line.current = game;
  return line.current;
}
