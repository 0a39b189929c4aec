// Runs a job of the engine's, shows its progress or its failure, and lets the user cancel it.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { awaitJob, isTemporary, messageOf, post } from "../api";
import { randomSeed } from "../links";
import { Problem } from "../parts/notices";
import type { SharedJob } from "./types";

/** The longest time that a job may ask for. */
export const MAX_SECONDS = 600;

/** The server shares the engine among the pages at one address by this name. */
const CLIENT = randomSeed();
const RETRY_MILLISECONDS = 3000;

interface JobState<Result> {
  /** This is set while the job is queued or running. */
  running?: SharedJob<Result>;
  ended?: SharedJob<Result>;
  failure?: { message: string; retry(): void };
}

export interface EngineJob<Result> extends JobState<Result> {
  /** `use` gets a result that is still wanted. If it throws, the job counts as failed. */
  start(request: object, use?: (result: Result, id: string) => unknown): void;
  cancel(): void;
  clear(): void;
}

/**
 * When `key` changes, the job is cancelled. `keep` gets every result, even of such a job. A job
 * that fails for a temporary cause starts again by itself.
 */
export function useEngineJob<Result>(
  key: string,
  keep?: (result: Result) => void,
): EngineJob<Result> {
  const [state, setState] = useState<JobState<Result> & { key?: string }>({});
  const current = useRef<{ key: string; controller: AbortController } | null>(null);
  const clear = (): void => {
    current.current?.controller.abort();
    current.current = null;
    setState({});
  };
  useEffect(() => () => void (current.current?.key === key && clear()), [key]);

  const start: EngineJob<Result>["start"] = (request, use) => {
    current.current?.controller.abort();
    const own = (current.current = { key, controller: new AbortController() });
    const isWanted = (): boolean => current.current === own;
    const show = (next: JobState<Result>): void => void (isWanted() && setState({ key, ...next }));
    const attempt = async (): Promise<void> => {
      try {
        const ended: SharedJob<Result> = await awaitJob(
          post<SharedJob<Result>>("/jobs", { ...request, client: CLIENT }),
          own.controller.signal,
          (running) => show({ running }),
        );
        if (ended.result) keep?.(ended.result);
        if (ended.result && isWanted()) await use?.(ended.result, ended.id);
        show({ ended });
      } catch (error) {
        if (own.controller.signal.aborted) return show({});
        show({ failure: { message: messageOf(error), retry: () => start(request, use) } });
        if (isTemporary(error)) setTimeout(() => isWanted() && attempt(), RETRY_MILLISECONDS);
      }
    };
    show({ running: { id: "", state: "queued", nodes: 0, seconds: 0 } });
    void attempt();
  };
  const cancel = (): void => current.current?.controller.abort();
  return { ...(state.key === key && state), start, cancel, clear };
}

interface JobStatusProps {
  job: EngineJob<unknown>;
  /** The word for the job's units of work. */
  units?: string;
  /** Whether the job's estimate of the share done is good enough to show. */
  showsShare?: boolean;
}

export function JobStatus({ job, units, showsShare }: JobStatusProps): JSX.Element | null {
  const { running, ended, failure } = job;
  if (failure) {
    return (
      <Problem onRetry={failure.retry} onDismiss={job.clear}>
        {failure.message}
      </Problem>
    );
  }
  if (ended?.yielded) return <small>This was stopped to let someone else use the engine.</small>;
  if (!running) return null;
  const share = showsShare ? running.estimated_share_done : undefined;
  return (
    <div class="row progress">
      {share === undefined ? (
        <progress aria-label="Solving" />
      ) : (
        <progress key="share" aria-label="Solving" value={share} />
      )}
      <small>
        {running.state === "queued"
          ? "Waiting for the engine"
          : `${running.nodes.toLocaleString("en")} ${units ?? "positions"}, ${running.seconds.toFixed(0)} s`}
      </small>
      <button onClick={job.cancel}>Cancel</button>
    </div>
  );
}
