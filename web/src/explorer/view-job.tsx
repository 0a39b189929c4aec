// The button for a game's own view, such as a pairing or the quantum player's steps.
import type { JSX } from "preact";
import { useListing } from "../hooks";
import type { Game } from "../types";
import { type EngineJob, JobStatus } from "./engine-job";
import type { View } from "./types";

/** The button for each of the engine's views that this page can display. */
const VIEW_LABELS: Record<string, string> = {
  pairing: "Find a pairing",
  quantum: "Ask the quantum player",
};

function pairingText({ pairing, limit }: View): string {
  if (limit) return "The search for a pairing was stopped.";
  if (!pairing) return "There is no pairing here.";
  return "Each of X's open lines holds both cells of a numbered pair. O stops them all by answering one cell with the other.";
}

export function ViewJob({ game, job }: { game: Game; job: EngineJob<View> }): JSX.Element | null {
  const view = useListing(game.game)?.views.find(({ name }) => name in VIEW_LABELS)?.name;
  const result = job.ended?.result;
  if (!view) return null;
  const toggle = (): void => (result ? job.clear() : job.start({ ...game, kind: "view", view }));
  return (
    <>
      <div class="row">
        {!job.running && <button onClick={toggle}>{result ? "Hide" : VIEW_LABELS[view]}</button>}
      </div>
      <JobStatus job={job} />
      <div aria-live="polite">{view === "pairing" && result && <p>{pairingText(result)}</p>}</div>
    </>
  );
}
