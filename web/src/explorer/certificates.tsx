// Makes a certificate of the position, and checks one that the user opens. Either can be played.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { downloadFrom, getBlob, post } from "../api";
import { GAMES } from "../games";
import { useAction } from "../hooks";
import { exploreLink, linkTo } from "../links";
import { Problem } from "../parts/notices";
import { outcomeWord } from "../parts/outcomes";
import { type Game, NOTATION, type Table, type Verdict } from "../types";
import { JobStatus, MAX_SECONDS, useEngineJob } from "./engine-job";
import { FileButton } from "./files";
import { gameOfTable } from "./navigation";
import { type Proof, ProofButtons } from "./proof-game";
import { LIMIT_WORDS } from "./solution";
import type { Check, Claim } from "./types";

/** In base64, this leaves room for a game in a request of 256 KiB. */
const MAX_KIBIBYTES = 180;

async function encode(file: Blob, command: string): Promise<string> {
  const size = Math.ceil(file.size / 1024);
  if (size > MAX_KIBIBYTES) {
    throw new Error(
      `this certificate has ${size.toLocaleString("en")} KiB, and the page takes up to ${MAX_KIBIBYTES}; use ${command} on the command line`,
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function stepsText(steps: number): string {
  return `${steps.toLocaleString("en")} ${steps === 1 ? "step" : "steps"}`;
}

interface CertifyProps {
  table: Table;
  verdict: Verdict;
  onPlay(proof: Proof): void;
}

export function Certify({ table, verdict, onPlay }: CertifyProps): JSX.Element {
  const root = gameOfTable(table);
  const job = useEngineJob<{ proof_steps: number | null }>(JSON.stringify(root));
  const name = `${table.game}.proof`;
  const certify = (use: (path: string) => Promise<void>): void =>
    job.start(
      { ...root, kind: "certify", seconds: MAX_SECONDS },
      ({ proof_steps }, id) => proof_steps !== null && use(`/jobs/${id}/certificate`),
    );
  const play = (movesFirst: boolean): void =>
    certify(async (path) => {
      const from = location.hash;
      const certificate = await encode(await getBlob(path), "pencil play --book");
      if (location.hash === from) onPlay({ certificate, root, seat: table.mover, movesFirst });
    });
  const steps = job.ended?.result?.proof_steps;
  return (
    <>
      {!job.running && (
        <div class="row wrap">
          <button onClick={() => certify((path) => downloadFrom(name, path))}>
            Download the certificate
          </button>
          <ProofButtons verdict={verdict} onChoose={play} />
        </div>
      )}
      <JobStatus job={job} />
      <div aria-live="polite">
        {steps === null && <p>There is no certificate: the proof was not finished.</p>}
        {typeof steps === "number" && (
          <p>
            The certificate has {stepsText(steps)}. Verify it with: <code>pencil check {name}</code>
          </p>
        )}
      </div>
    </>
  );
}

function gameOfClaim({ game, flags, position }: Claim): Game {
  return { game, flags, start: position, moves: [], seed: "0", notation: NOTATION };
}

function CheckReport({ check }: { check: Check }): JSX.Element {
  if (!check.valid) {
    return check.limit ? (
      <p>
        {LIMIT_WORDS[check.limit]} after {stepsText(check.steps)}, so nothing is proved.
      </p>
    ) : (
      <p class="verdict loss">The certificate is invalid: {check.error}.</p>
    );
  }
  const flags = Object.entries(check.flags).map((flag) => flag.join(" ").trim());
  return (
    <p class="verdict win">
      The certificate is valid, in {stepsText(check.steps)}. In{" "}
      <a href={linkTo("explore", gameOfClaim(check))}>
        {GAMES[check.game]?.title} <code>{check.position}</code>
      </a>
      {flags.length > 0 && ` (${flags.join(", ")})`}, the player to move {outcomeWord(check)}
      {check.nimber !== undefined && `, and the nimber is ${check.nimber}`}.
      {check.warnings?.map((warning) => ` Warning: ${warning}.`)}
    </p>
  );
}

interface CheckCertificateProps {
  /** An error is shown until this changes. */
  page: string;
  onPlay(proof: Proof): void;
}

export function CheckCertificate({ page, onPlay }: CheckCertificateProps): JSX.Element {
  const job = useEngineJob<Check>("check");
  const { run, problem } = useAction(page);
  const [certificate, setCertificate] = useState("");
  const check = job.ended?.result;
  const open = async (file: File): Promise<void> => {
    job.clear();
    const encoded = await encode(file, "pencil check");
    setCertificate(encoded);
    job.start({ kind: "check", certificate: encoded, seconds: MAX_SECONDS });
  };
  const play = async (claim: Claim, movesFirst: boolean): Promise<void> => {
    const from = location.hash;
    const table = await post<Table>("/tables", gameOfClaim(claim));
    if (location.hash !== from) return;
    onPlay({ certificate, root: gameOfTable(table), seat: table.mover, movesFirst });
    location.hash = exploreLink(table);
  };
  return (
    <>
      <div class="row">
        <FileButton label="Check a certificate" onFile={(file) => run(() => open(file))} />
      </div>
      <JobStatus job={job} units="steps" />
      <div aria-live="polite">{check && <CheckReport check={check} />}</div>
      {check?.valid && (
        <div class="row wrap" role="group" aria-label="The checked certificate">
          <ProofButtons verdict={check} onChoose={(first) => run(() => play(check, first))} />
        </div>
      )}
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}
