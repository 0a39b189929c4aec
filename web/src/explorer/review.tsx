// The buttons that step through a game, and its review: a chart, and the moves that were mistakes.
import type { JSX } from "preact";
import { downloadText } from "../api";
import { percent } from "../boards/circuit";
import { useStateFor } from "../hooks";
import type { Game } from "../types";
import { JobStatus, MAX_SECONDS, useEngineJob } from "./engine-job";
import { linkAfter, startKey, startsWith, useWholeLine } from "./navigation";
import { ReviewChart } from "./review-chart";
import { evaluationText } from "./solution";
import type { Review, ReviewedMove, ScoredVerdict } from "./types";

interface Reviewed {
  game: Game;
  review: Review;
}

function scoreText({ outcome, score = 0 }: ScoredVerdict): string {
  if (outcome === "unknown") return evaluationText({ outcome, score });
  return outcome === "chance" ? percent(score) : `a ${outcome}`;
}

function faultText(move: ReviewedMove): string {
  const fall = `from ${scoreText(move.before)} to ${scoreText(move)}`;
  if (!move.mistake) return `is a likely mistake, ${fall}`;
  return move.outcome === "chance"
    ? `lowers the chance to win ${fall}`
    : `throws away ${scoreText(move.before)}`;
}

function Findings({ game, review, names }: Reviewed & { names: string[] }): JSX.Element {
  const faults = [...review.moves.entries()].filter(
    ([, move]) => move.mistake || move.likely_better_move,
  );
  const spans = review.lost_wins.filter(
    ({ first, last }) => first !== last || !review.moves[first - 1]?.mistake,
  );
  if (faults.length + spans.length === 0) return <p>No mistake was found.</p>;
  return (
    <ul class="findings" aria-label="Mistakes">
      {faults.map(([at, move]) => {
        const better = move.better_move ?? move.likely_better_move;
        return (
          <li>
            <a href={linkAfter(game, at + 1)}>
              {at + 1}. {move.move}
              {move.mistake ? "??" : "?"}
            </a>{" "}
            by {names[move.player - 1]} {faultText(move)}.{" "}
            {better && (
              <>
                <a href={linkAfter(game, at, [better])}>{better}</a>{" "}
                {move.mistake ? "keeps it" : "looks better"}.
              </>
            )}
          </li>
        );
      })}
      {spans.map(({ player, first, last, likeliest }) => (
        <li>
          {names[player - 1]} lost a proved win in moves {first} to {last}, most likely with{" "}
          <a href={linkAfter(game, likeliest)}>move {likeliest}</a>.
        </li>
      ))}
    </ul>
  );
}

interface GameReviewProps {
  game: Game;
  seatNames: string[];
  /** The number of moves that Take back leaves. It is negative if there is none to take back. */
  kept: number;
}

export function GameReview({ game, seatNames, kept }: GameReviewProps): JSX.Element | null {
  const line = useWholeLine(game);
  const job = useEngineJob<Review>(startKey(game));
  const [reviewed, setReviewed] = useStateFor<Reviewed | null>(startKey(game), null);
  const count = game.moves.length;
  const isOnLine = !!reviewed && startsWith(reviewed.game, game);
  // The reviewed game stays the one to step through, even after a look at a better move.
  const whole = isOnLine && startsWith(reviewed.game, line) ? reviewed.game : line;
  const isUpToDate = whole === reviewed?.game && !reviewed.review.limit;
  const start = (): void =>
    job.start({ ...whole, kind: "review", seconds: MAX_SECONDS, quick: true }, (review) =>
      setReviewed({ game: whole, review }),
    );
  if (whole.moves.length === 0) return null;
  return (
    <section class="card">
      <div class="row wrap">
        {kept >= 0 && (
          <a class="button" href={linkAfter(game, kept)}>
            Take back
          </a>
        )}
        {count < whole.moves.length && (
          <a class="button" href={linkAfter(whole, count + 1)}>
            Forward
          </a>
        )}
        {!job.running && !isUpToDate && (
          <button onClick={start} aria-label="Review the game">
            Review
          </button>
        )}
      </div>
      <JobStatus job={job} showsShare />
      {reviewed && (
        <>
          <h2>Review</h2>
          {reviewed.review.limit && (
            <small>It was stopped before it reached the early moves.</small>
          )}
          <ReviewChart
            moves={reviewed.review.moves}
            seatNames={seatNames}
            shown={isOnLine ? count : undefined}
            link={(moves) => linkAfter(reviewed.game, moves)}
          />
          <Findings {...reviewed} names={seatNames} />
          <div class="row">
            <button onClick={() => downloadText(`pencil-${game.game}.svg`, reviewed.review.svg)}>
              Download the chart
            </button>
          </div>
        </>
      )}
    </section>
  );
}
