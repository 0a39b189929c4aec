// The card with a position's result, its best moves and their lines, and the outcome of every move.
import type { ComponentChildren, JSX } from "preact";
import { capitalise } from "../games";
import { outcomeWord } from "../parts/outcomes";
import type { Analysis, Game } from "../types";
import { type Analysing, isComplete, rankedMoves } from "./analysis";
import { JobStatus } from "./engine-job";
import { type MoveActions, MoveOutcomes, moveHandlers } from "./move-outcomes";
import { linkAfter } from "./navigation";
import type { RankedMove, ScoredVerdict } from "./types";

export const LIMIT_WORDS = {
  time: "Out of time",
  memory: "Out of memory",
  cancelled: "Cancelled",
};

/** A guess never reads 0% or 100%, which would look like a proof. */
export function evaluationText(verdict: ScoredVerdict): string {
  return verdict.outcome === "unknown" && verdict.score !== undefined
    ? `about ${Math.min(Math.max(Math.round(100 * verdict.score), 1), 99)}%`
    : outcomeWord(verdict);
}

function basisText({ outcome, basis, reason, limit, nodes, seconds, moves }: Analysis): string {
  const cost = `${nodes.toLocaleString("en")} positions in ${seconds.toFixed(2)} s`;
  if (outcome === "unknown" && limit === "memory" && moves.length === 0)
    return "There are too many moves to analyse. You can still play one.";
  if (outcome === "unknown")
    return `${limit ? LIMIT_WORDS[limit] : "No forced win is near"}, after ${cost}.`;
  if (basis === "cited") return `Cited, and not proved here: ${reason}.`;
  return `Proved by ${basis === "search" ? "search" : `a ${basis}`}, with ${cost}.${reason ? ` ${capitalise(reason)}.` : ""}`;
}

interface RankedListProps {
  game: Game;
  moves: RankedMove[];
  actions: MoveActions;
}

function RankedList({ game, moves, actions }: RankedListProps): JSX.Element | null {
  if (moves.length === 0) return null;
  return (
    <div>
      <h3>Ranking</h3>
      <ol class="ranking" aria-label="Ranking">
        {moves.map(({ line = [], ...move }) => (
          <li>
            <button class={`chip outcome ${move.outcome}`} {...moveHandlers(move.move, actions)}>
              {move.move}
            </button>
            <span>{evaluationText(move)}</span>
            <code class="continuation">
              {line.slice(1).map((next, at) => (
                <a href={linkAfter(game, game.moves.length, line.slice(0, at + 2))}>{next}</a>
              ))}
            </code>
          </li>
        ))}
      </ol>
      {moves.some(({ outcome }) => outcome === "unknown") && (
        <small>A percentage is the engine's guess at the mover's score, and is not proved.</small>
      )}
    </div>
  );
}

interface SolutionProps {
  game: Game;
  analysing: Analysing;
  /** Whether the engine may be asked about this position. */
  isOpen: boolean;
  actions: MoveActions;
  children: ComponentChildren;
}

export function Solution(props: SolutionProps): JSX.Element {
  const { game, actions } = props;
  const { analysis, job, keepSolving } = props.analysing;
  const ranked = analysis ? rankedMoves(analysis) : [];
  const guess = ranked.find(({ outcome }) => outcome === "unknown")?.move;
  const next = analysis?.best_move ?? guess ?? analysis?.suggested_move;
  const canGoOn = props.isOpen && !job.running && !job.failure;
  return (
    <section class="card">
      <h2>Solution</h2>
      {analysis && <small>{basisText(analysis)}</small>}
      {analysis?.warnings?.map((warning) => (
        <small>Warning: {warning}.</small>
      ))}
      <JobStatus job={job} />
      <div class="row wrap">
        {next && (
          <button class="primary" onClick={() => actions.play(next)}>
            {analysis?.best_move ? "Best move" : "A guess"}: {next}
          </button>
        )}
        {canGoOn && !(analysis && isComplete(analysis)) && (
          <button onClick={keepSolving}>Keep solving</button>
        )}
      </div>
      {analysis?.outcome === "loss" && <small>Try any move, and see its answer.</small>}
      <RankedList game={game} moves={ranked} actions={actions} />
      {analysis && (
        <MoveOutcomes moves={analysis.moves} turn={JSON.stringify(game)} actions={actions} />
      )}
      {props.children}
    </section>
  );
}
