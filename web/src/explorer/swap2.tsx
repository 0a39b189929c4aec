// Gomoku's swap2 opening against the engine. The user places stones on the board as ordinary moves.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { randomSeed } from "../links";
import type { Game } from "../types";
import { JobStatus, useEngineJob } from "./engine-job";
import { playMoves, startKey } from "./navigation";
import type { Features } from "./types";

interface Answer {
  stones: string[];
  remark: string;
}

interface Swap2Props {
  game: Game;
  state: Features["swap2"];
  /** The link that starts a game from this position. */
  playLink: string;
}

export function Swap2({ game, state, playLink }: Swap2Props): JSX.Element | null {
  const keyAfter = (stones: string[]): string =>
    [startKey(game), ...game.moves.map(({ move }) => move), ...stones].join(" ");
  const key = keyAfter([]);
  const job = useEngineJob<Answer>(key);
  const [last, setLast] = useState<{ key: string; remark: string; endsOpening: boolean }>();
  const answer = last?.key === key ? last : undefined;
  if (!state && !answer) return null;

  const isStart = game.moves.length === 0;
  const ask = (): void =>
    job.start({ ...game, kind: "swap2", seed: randomSeed() }, async ({ stones, remark }) => {
      setLast({ key: keyAfter(stones), remark, endsOpening: !isStart });
      const entries = stones.map((move) => ({ move }));
      if (entries.length > 0) await playMoves(game, entries);
    });
  const next = answer?.endsOpening ? null : state;
  return (
    <details class="card">
      <summary>Swap2 opening</summary>
      <p aria-live="polite">
        {answer?.remark} {next?.prompt}
      </p>
      <JobStatus job={job} />
      <div class="row wrap">
        {next?.is_choice && !job.running && (
          <button onClick={ask}>{isStart ? "Let the engine open" : "Let the engine choose"}</button>
        )}
        {game.moves.length >= 3 && (
          <a class={`button ${next ? "" : "primary"}`} href={playLink}>
            Play the game
          </a>
        )}
      </div>
    </details>
  );
}
