// The explorer: a position with its solution. The address holds the position, so the Back button
// takes a move back.
import type { JSX } from "preact";
import { post } from "../api";
import { Board } from "../boards";
import { useAnalysis } from "../explorer/analysis";
import { Certify, CheckCertificate } from "../explorer/certificates";
import { useEngineJob } from "../explorer/engine-job";
import { GameFiles } from "../explorer/files";
import { gameOfTable, playLink, playMoves } from "../explorer/navigation";
import { PositionCard } from "../explorer/position-card";
import { playsSeat, ProofGame, useProof } from "../explorer/proof-game";
import { GameReview } from "../explorer/review";
import { Solution } from "../explorer/solution";
import { Swap2 } from "../explorer/swap2";
import type { Features, View } from "../explorer/types";
import { ViewJob } from "../explorer/view-job";
import { type Presentation, seatLabel } from "../games";
import { useFetched, useStateFor, useTable } from "../hooks";
import { GameHeading, RuleSummary } from "../parts/game-heading";
import { type Actions, endingText, useControl } from "../parts/game-view";
import { Problem } from "../parts/notices";
import { outcomeWord } from "../parts/outcomes";
import { QuantumSteps } from "../parts/quantum-steps";
import { Stage } from "../parts/stage";
import type { Analysis, Game, Table } from "../types";
import "../explorer/explorer.css";

function verdictText(table: Table, analysis?: Analysis): string {
  const mover = seatLabel(table, table.mover);
  if (table.over) return endingText(table, (seat) => seatLabel(table, seat));
  if (!analysis) return `${mover} to move`;
  return analysis.outcome === "unknown"
    ? `${mover} to move; not solved`
    : `${mover} is to move, and ${outcomeWord(analysis)}`;
}

interface ExploreProps {
  presentation: Presentation;
  game: Game;
}

export function Explore({ presentation, game }: ExploreProps): JSX.Element {
  const key = JSON.stringify(game);
  const loading = useTable(game);
  // The last position stays on the page until the next one has arrived.
  const table = loading.error ? undefined : loading.value;
  const features = useFetched(key, () => post<Features>("/tables/features", game)).value;
  const [proof, setProof] = useProof(table);
  const isUnfinished = !!table && loading.fresh && !table.over;
  const isProofsTurn = isUnfinished && !!proof && playsSeat(proof, table.mover);
  const isUsersTurn = isUnfinished && !isProofsTurn;

  const analysing = useAnalysis(game, isUsersTurn);
  const { analysis } = analysing;
  const viewing = useEngineJob<View>(key);
  const view = viewing.ended?.result;
  const [pointed, point] = useStateFor<string | undefined>(key, undefined);
  const actions: Actions = {
    play: (entry) => playMoves(game, [entry]),
    draft: (gesture) => post("/tables/draft", { ...game, gesture }),
  };
  const [control, problem] = useControl(key, isUsersTurn ? actions : undefined);
  const isProved = analysis && analysis.outcome !== "unknown" && analysis.basis !== "cited";

  return (
    <div class="game-view explorer">
      <GameHeading
        title={`Explore: ${presentation.title}`}
        table={table}
        status={table ? verdictText(table, analysis) : ""}
      />
      <Stage
        reveal={table?.position ?? ""}
        notices={
          loading.error ? (
            <Problem onRetry={loading.retry}>{loading.error}</Problem>
          ) : (
            <Problem onDismiss={control?.clearError}>{problem}</Problem>
          )
        }
      >
        {table && (
          <Board
            table={table}
            control={control}
            highlighted={pointed}
            outcomes={analysis?.moves}
            pairing={view?.pairing ?? undefined}
          />
        )}
        {view?.quantum && <QuantumSteps trace={view.quantum} />}
      </Stage>
      <aside>
        {table && proof && (
          <ProofGame
            proof={proof}
            table={table}
            isDue={isProofsTurn}
            onStop={() => setProof(null)}
          />
        )}
        {table && (
          <GameReview
            game={gameOfTable(table)}
            seatNames={table.seat_names}
            kept={table.moves.findLastIndex(({ seat }) => !proof || !playsSeat(proof, seat))}
          />
        )}
        {table && !proof && (
          <Swap2
            game={gameOfTable(table)}
            state={features?.swap2 ?? null}
            playLink={playLink(table)}
          />
        )}
        {table && !table.over && (
          <Solution
            game={game}
            analysing={analysing}
            isOpen={isUsersTurn}
            actions={{ play: (move) => void control?.play({ move }), point }}
          >
            <ViewJob game={game} job={viewing} />
            {isProved && !proof && <Certify table={table} verdict={analysis} onPlay={setProof} />}
          </Solution>
        )}
        <PositionCard presentation={presentation} game={game} table={table} control={control} />
        <section class="card">
          <h2>Files</h2>
          <GameFiles game={game} formats={(table && features?.record_formats) ?? []} />
          <CheckCertificate page={key} onPlay={setProof} />
        </section>
        {table && (
          <details class="card">
            <summary>Rules</summary>
            <RuleSummary table={table} />
          </details>
        )}
      </aside>
    </div>
  );
}
