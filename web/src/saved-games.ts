// The games and rooms that this browser remembers. Each has a key of its own, so that a change to
// one can never overwrite another.
import { GAMES } from "./games";
import { forget, idsUnder, isUnsaved, load, save } from "./storage";
import type { Game, Table } from "./types";

export interface LocalGame extends Game {
  /** By seat: "human", "human:NAME", or an engine's name. */
  players: string[];
}

/** What the list of games shows, so that it needs to replay none of them. */
export interface Summary {
  title: string;
  rules: string[];
  moves: number;
  status: string;
  over: boolean;
}

interface Saved {
  /** The time of the last move, in milliseconds since 1970. It is 0 if that is not known. */
  changed: number;
  /** This is missing until the game has been opened. */
  summary?: Summary;
}

declare module "./storage" {
  interface StoredValues {
    [game: `game-${string}`]: Saved & { game: LocalGame };
    [room: `room-${string}`]: Saved;
    /** Whether the rooms that an older app had a seat in have been added to the list. */
    "seats-listed": boolean;
  }
}

export interface ListEntry extends Saved {
  key: `game-${string}` | `room-${string}`;
  link: string;
  /** A room has none. */
  game?: LocalGame;
}

export function isPerson(player: string | undefined): boolean {
  return /^human(:|$)/.test(player ?? "");
}

export function titleOf(table: Table): string {
  return table.variant ?? GAMES[table.game]?.title ?? table.game;
}

function summarise(table: Table, status: string): Summary {
  const { rule_names: rules, over } = table;
  return { title: titleOf(table), rules, moves: table.moves.length, status, over };
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function storeNewGame(game: LocalGame): string {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";
  save(`game-${id}`, { game, changed: Date.now() });
  return id;
}

/** Stores a new game, and returns the link to its page. */
export function addGame(game: LocalGame): string {
  return `#/play/${storeNewGame(game)}`;
}

/**
 * Stores `to` only if the stored game is still `from`, and returns whether it did. So a late reply
 * or a second tab cannot replace newer moves, or bring back a game that has been removed.
 */
export function replaceGame(
  id: string,
  from: LocalGame,
  to: { game: LocalGame; table: Table; status: string },
): boolean {
  const stored = load(`game-${id}`);
  if (!stored || !isSame(stored.game, from)) return false;
  const changed = isSame(from, to.game) ? stored.changed : Date.now();
  const next = { game: to.game, changed, summary: summarise(to.table, to.status) };
  if (!isSame(stored, next)) save(`game-${id}`, next);
  return true;
}

export function rememberRoom(id: string, table: Table, status: string): void {
  const summary = summarise(table, status);
  const stored = load(`room-${id}`);
  if (isSame(stored?.summary, summary)) return;
  const changed = stored?.summary?.moves === summary.moves ? stored.changed : Date.now();
  save(`room-${id}`, { changed, summary });
}

/** Takes a room off the list. Any seat in it is kept. */
export function forgetRoom(id: string): void {
  forget(`room-${id}`);
}

let migratedText: string | undefined;

/**
 * Moves the one game of an older app into the list. A game of version 1 names no notation, and a
 * game of version 2 has replaced it if there are both.
 */
function migrateGame(): void {
  try {
    const second = localStorage.getItem("pencil-2-game");
    const text = second ?? localStorage.getItem("pencil-1-game");
    if (!text || text === migratedText) return;
    migratedText = text;
    const game = JSON.parse(text) as LocalGame;
    const id = storeNewGame(second ? game : { ...game, notation: 1 });
    if (isUnsaved(`game-${id}`)) return;
    localStorage.removeItem("pencil-1-game");
    localStorage.removeItem("pencil-2-game");
  } catch {
    // There is no storage, or the old value is not JSON. It is left as it is.
  }
}

function migrateSeats(): void {
  const ids = idsUnder("seat-");
  if (ids.length === 0 || load("seats-listed")) return;
  save("seats-listed", true);
  for (const id of ids) if (!load(`room-${id}`)) save(`room-${id}`, { changed: 0 });
}

/** Lists the local games and the rooms, with the latest first. */
export function listSaved(): ListEntry[] {
  migrateGame();
  migrateSeats();
  const games = idsUnder("game-").flatMap((id): ListEntry[] => {
    const saved = load(`game-${id}`);
    return saved?.game ? [{ ...saved, key: `game-${id}`, link: `#/play/${id}` }] : [];
  });
  const rooms = idsUnder("room-").flatMap((id): ListEntry[] => {
    const saved = load(`room-${id}`);
    return saved ? [{ ...saved, key: `room-${id}`, link: `#/room/${id}` }] : [];
  });
  return [...games, ...rooms].sort((one, other) => other.changed - one.changed);
}

/** Takes an entry off the list, and returns the function that puts it back. */
export function removeSaved({ key }: ListEntry): () => void {
  const value = load(key);
  forget(key);
  return () => void (value && save(key, value));
}
