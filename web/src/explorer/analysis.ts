// Asks for a position's analysis, and keeps what has been proved. A later search starts afresh, so
// if it is cut short it may know less than an earlier one.
import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../types";
import { type EngineJob, MAX_SECONDS, useEngineJob } from "./engine-job";
import type { RankedMove, Ranking } from "./types";

const FIRST_SECONDS = 4;
const RANKED_MOVES = 5;
const KEPT_POSITIONS = 100;

/** The analyses of the positions that this page has shown, with the newest last. */
const known = new Map<string, Ranking>();

function merge(earlier: Ranking, later: Ranking): Ranking {
  const earlierMoves = new Map(earlier.moves.map((move) => [move.move, move]));
  const hasNewGuesses = later.moves.some(({ score }) => score !== undefined);
  const mergeMove = (move: RankedMove): RankedMove => {
    const old = earlierMoves.get(move.move);
    if (!old) return move;
    if (old.outcome === "unknown") return move.outcome === "unknown" && !hasNewGuesses ? old : move;
    return move.outcome !== "unknown" && move.line ? move : old;
  };
  return {
    ...(later.outcome === "unknown" && earlier.outcome !== "unknown" ? earlier : later),
    moves: later.moves.length > 0 ? later.moves.map(mergeMove) : earlier.moves,
  };
}

function remember(key: string, analysis: Ranking): void {
  const earlier = known.get(key);
  known.delete(key);
  known.set(key, earlier ? merge(earlier, analysis) : analysis);
  for (const old of [...known.keys()].slice(0, -KEPT_POSITIONS)) known.delete(old);
}

export function isComplete({ outcome, moves, limit }: Ranking): boolean {
  if (moves.length === 0 && limit) return false;
  return outcome !== "unknown" && moves.every((move) => move.outcome !== "unknown");
}

/** Returns the best moves, proved wins first. There are none unless some have a guess or a line. */
export function rankedMoves({ moves }: Ranking): RankedMove[] {
  const value = ({ outcome, score, win_probability }: RankedMove): number =>
    ({ win: 4, draw: 2.5, chance: 2 + (win_probability ?? 0), unknown: score ?? 0, loss: -1 })[
      outcome
    ];
  if (!moves.some(({ line }) => line)) return [];
  return moves
    .filter(({ line, outcome }) => line || outcome === "win" || outcome === "draw")
    .sort((a, b) => value(b) - value(a) || Number(!a.line) - Number(!b.line))
    .slice(0, RANKED_MOVES);
}

export interface Analysing {
  analysis?: Ranking;
  job: EngineJob<Ranking>;
  keepSolving(): void;
}

/** Takes a first, short look at the game whenever `isWanted` holds. */
export function useAnalysis(game: Game, isWanted: boolean): Analysing {
  const key = JSON.stringify(game);
  const job = useEngineJob<Ranking>(key, (analysis) => remember(key, analysis));
  const start = (seconds: number, quick: boolean): void =>
    job.start({ ...game, kind: "analyze", lines: RANKED_MOVES, seconds, quick });
  useLayoutEffect(() => {
    const earlier = known.get(key);
    const wasCutShort = earlier?.limit === "cancelled" && earlier.seconds < FIRST_SECONDS;
    if (isWanted && (!earlier || wasCutShort)) start(FIRST_SECONDS, true);
  }, [key, isWanted]);
  const analysis = isWanted ? known.get(key) : undefined;
  return { analysis, job, keepSolving: () => start(MAX_SECONDS, false) };
}
