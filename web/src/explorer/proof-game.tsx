// A game against a certificate. The tab keeps the certificate, and sends it with each request for
// a move. The game's moves are in the address, like any others.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { seatLabel } from "../games";
import { useStateFor } from "../hooks";
import type { Decision, Game, Table, Verdict } from "../types";
import { JobStatus, useEngineJob } from "./engine-job";
import { gameOfTable, linkAfter, playMoves, startsWith } from "./navigation";

export interface Proof {
  /** The file's bytes in base64. */
  certificate: string;
  /** The position that it is about, and the seat that is to move there. */
  root: Game;
  seat: number;
  /** Whether it plays that seat, or else all the others. */
  movesFirst: boolean;
}

const STORAGE_KEY = "pencil-1-proof";

/** If the browser allows no storage, the proof lasts until the page is reloaded. */
let current: Proof | null = (() => {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null") as Proof | null;
  } catch {
    return null;
  }
})();

function keep(proof: Proof | null): void {
  current = proof;
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    if (proof) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(proof));
  } catch {
    return;
  }
}

function endOnOtherPage(): void {
  if (current && location.hash.split("?")[0] !== `#/explore/${current.root.game}`) keep(null);
}

endOnOtherPage();
addEventListener("hashchange", endOnOtherPage);

/** The game ends when the user goes to another page, or to a table that is not part of it. */
export function useProof(table?: Table): [Proof | null, (proof: Proof | null) => void] {
  const [proof, setProof] = useState(current);
  const change = (next: Proof | null): void => {
    keep(next);
    setProof(next);
  };
  const isAgainst = !!proof && !!table && startsWith(gameOfTable(table), proof.root);
  // A new proof may be chosen before its table has arrived, so only a new table ends one.
  useLayoutEffect(() => {
    if (proof && table && !isAgainst) change(null);
  }, [table]);
  return [isAgainst ? proof : null, change];
}

export function playsSeat(proof: Proof, seat: number): boolean {
  return (seat === proof.seat) === proof.movesFirst;
}

interface ProofButtonsProps {
  verdict: Verdict;
  onChoose(proofMovesFirst: boolean): void;
}

/** A proof of a win plays the winner. One of a draw or a chance can play either side. */
export function ProofButtons({ verdict: { outcome }, onChoose }: ProofButtonsProps): JSX.Element {
  if (outcome === "win" || outcome === "loss")
    return <button onClick={() => onChoose(outcome === "win")}>Play against the proof</button>;
  return (
    <>
      <button onClick={() => onChoose(false)}>Play first against the proof</button>
      <button onClick={() => onChoose(true)}>Play second against the proof</button>
    </>
  );
}

interface ProofGameProps {
  proof: Proof;
  table: Table;
  isDue: boolean;
  onStop(): void;
}

type Reply = Decision & { certified: boolean };

export function ProofGame({ proof, table, isDue, onStop }: ProofGameProps): JSX.Element {
  const game = gameOfTable(table);
  const key = `${isDue} ${JSON.stringify(game)}`;
  const job = useEngineJob<Reply>(key);
  const [last, setLast] = useStateFor<(Reply & { at: number }) | null>(proof.certificate, null);
  const ask = (): void => {
    // Strokes are left out, so that the request has room for the certificate.
    const moves = game.moves.map(({ move, chance }) => ({ move, chance }));
    const request = { ...game, moves, kind: "certified-move", certificate: proof.certificate };
    job.start(request, async (reply) => {
      setLast({ ...reply, at: moves.length });
      // The reply takes the place of this address, so that Back leads to the user's turn.
      await playMoves(game, [{ move: reply.move }], "replace");
    });
  };
  useLayoutEffect(() => (isDue ? ask() : undefined), [key]);

  const sides = table.seat_names.filter((_, seat) => playsSeat(proof, seat));
  const shown = last?.at === table.moves.length - 1 ? last : null;
  return (
    <section class="card proof-game">
      <h2>Against the proof</h2>
      <p aria-live="polite">
        The proof plays {sides.join(" and ")}.{" "}
        {shown?.certified && `Its move ${shown.move} comes from the certificate. `}
        {shown?.certified === false &&
          `The certificate names no move here, so the engine chose ${shown.move}. `}
        {!table.over && !isDue && `You move for ${seatLabel(table, table.mover)}.`}
      </p>
      <JobStatus job={job} />
      <div class="row wrap">
        {isDue && !job.running && !job.failure && !job.ended?.result && (
          <button onClick={ask}>Let the proof move</button>
        )}
        <a class="button" href={linkAfter(proof.root, proof.root.moves.length)}>
          Start again
        </a>
        <button onClick={onStop}>Stop playing</button>
      </div>
    </section>
  );
}
