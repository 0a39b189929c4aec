// Draws the first player's expected score through a game. Each point is a link to its position.
import type { JSX } from "preact";
import { percent } from "../boards/circuit";
import type { ReviewedMove, ScoredVerdict } from "./types";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 308, 12, 112];

interface ReviewChartProps {
  moves: ReviewedMove[];
  seatNames: string[];
  /** The number of moves in the position on the board, if it is one of this game's. */
  shown?: number;
  link(count: number): string;
}

export function ReviewChart({ moves, seatNames, shown, link }: ReviewChartProps): JSX.Element {
  const step = (RIGHT - LEFT) / moves.length;
  const x = (count: number): number => LEFT + step * count;
  const y = (score: number): number => BOTTOM - (BOTTOM - TOP) * score;
  // With more than two players, another player's score says nothing about the first one's.
  const pointsOf = (count: number, player: number, verdict: ScoredVerdict, isMarked = false) => {
    if (verdict.score === undefined || (player !== 1 && seatNames.length > 2)) return [];
    const score = player === 1 ? verdict.score : 1 - verdict.score;
    return [{ count, score, isMarked, isGuess: verdict.outcome === "unknown" }];
  };
  const points = moves.flatMap((move, at) => [
    ...(at === 0 ? pointsOf(0, move.player, move.before) : []),
    ...pointsOf(at + 1, move.player, move, move.mistake || !!move.likely_better_move),
  ]);
  const title = `${seatNames[0]}'s expected score`;
  return (
    <figure class="review-chart">
      <svg viewBox="0 0 320 138" role="group" aria-label={title}>
        {[0, 0.5, 1].map((score) => (
          <>
            <path class="level" d={`M${LEFT} ${y(score)}H${RIGHT}`} />
            <text x="18" y={y(score)} class="faint">
              {percent(score)}
            </text>
          </>
        ))}
        {[...new Set([0, Math.floor(moves.length / 2), moves.length])].map((count) => (
          <text x={x(count)} y="129" class="faint">
            {count}
          </text>
        ))}
        {shown !== undefined && <path class="cursor" d={`M${x(shown)} 4V${BOTTOM + 8}`} />}
        <polyline points={points.map(({ count, score }) => `${x(count)},${y(score)}`).join(" ")} />
        {points.map(({ count, score, isMarked, isGuess }) => (
          <a
            href={link(count)}
            aria-label={`After move ${count}: ${isGuess ? "about " : ""}${percent(score)}`}
          >
            <rect x={x(count) - step / 2} width={step} height={BOTTOM + 8} />
            <circle
              class={`${isMarked ? "marked" : ""} ${isGuess ? "guess" : ""}`}
              cx={x(count)}
              cy={y(score)}
              r={isMarked ? 4.5 : Math.min(3, step / 2)}
            />
          </a>
        ))}
      </svg>
      <figcaption>
        <small>
          {title} after each move. A hollow point is a guess, and a large one a mistake.
        </small>
      </figcaption>
    </figure>
  );
}
