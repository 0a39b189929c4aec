// Writes and reads links to positions. A link holds the start, the flags, the moves with how
// they were drawn, and the version of their notation.
import { type Game, NOTATION, type Table } from "./types";

export function linkTo(page: "explore" | "new", game: Partial<Game> & { game: string }): string {
  const query = new URLSearchParams();
  if (game.start) query.set("start", game.start);
  for (const [name, value] of Object.entries(game.flags ?? {})) query.set(`flag.${name}`, value);
  for (const { move, chance } of game.moves ?? [])
    query.append("move", [move, ...(chance ?? [])].join(">"));
  for (const [at, { gesture }] of (game.moves ?? []).entries())
    if (gesture) query.set(`drawn.${at + 1}`, gesture);
  if (game.forfeit && page === "explore") query.set("forfeit", game.forfeit);
  if (game.notation && (game.start || game.moves?.length))
    query.set("notation", String(game.notation));
  return `#/${page}/${game.game}${String(query) && "?"}${query}`;
}

/** An old link names no version, and the server then knows how to read it. */
function notationIn(query: URLSearchParams): number | undefined {
  if (query.has("notation")) return Number(query.get("notation"));
  return query.has("start") || query.has("move") ? undefined : NOTATION;
}

export function gameIn(name: string, query: URLSearchParams, defaultStart: string): Game {
  const flags = [...query].filter(([key]) => key.startsWith("flag."));
  return {
    game: name,
    start: query.get("start") ?? defaultStart,
    flags: Object.fromEntries(flags.map(([key, value]) => [key.slice("flag.".length), value])),
    seed: "0",
    notation: notationIn(query),
    moves: query.getAll("move").map((text, at) => {
      const [move, ...chance] = text.split(">");
      return { move, chance, gesture: query.get(`drawn.${at + 1}`) ?? undefined };
    }),
    forfeit: query.get("forfeit") ?? undefined,
  };
}

export function exploreLink(table: Table): string {
  const { game, flags, start, moves, notation } = table;
  const forfeit = table.winner === null ? undefined : table.cause;
  return linkTo("explore", { game, flags, start, moves, notation, forfeit });
}

export function randomSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}
