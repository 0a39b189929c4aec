// The queue of the engine's jobs. Each running job has a worker to itself, so a long solve delays
// neither a person's move nor an engine's.
import type { Job } from "../types";
import { EngineWorker } from "./engine-worker";

const MAX_WORKERS = 3;
const MAX_FINISHED_JOBS = 32;
/** A worker's memory never shrinks, so an idle worker is ended after this many milliseconds. */
const IDLE_TIME = 30_000;
/** The time that a cancelled job has to give its result so far, before its worker is ended. */
const STOPPING_TIME = 3000;

export interface QueuedJob {
  /** The job as the API shows it. */
  view: Job<unknown>;
  request: string;
  certificate?: Blob;
  /** This is set while the job runs. */
  stop?: () => void;
}

export class JobQueue {
  private readonly jobs = new Map<string, QueuedJob>();
  private readonly idle: { worker: EngineWorker; timer: ReturnType<typeof setTimeout> }[] = [];
  private lastId = 0;

  constructor(private readonly moveSeconds: number) {}

  submit(request: string): QueuedJob {
    const id = String(++this.lastId);
    const job: QueuedJob = { view: { id, state: "queued", nodes: 0, seconds: 0 }, request };
    this.jobs.set(id, job);
    this.startNext();
    return job;
  }

  find(id: string): QueuedJob | undefined {
    return this.jobs.get(id);
  }

  cancel(job: QueuedJob): void {
    if (job.view.state === "queued") job.view.state = "cancelled";
    job.stop?.();
  }

  private inState(...states: Job<unknown>["state"][]): QueuedJob[] {
    return [...this.jobs.values()].filter((job) => states.includes(job.view.state));
  }

  private startNext(): void {
    const [next] = this.inState("queued");
    if (next && this.inState("running").length < MAX_WORKERS) void this.run(next);
  }

  private async run(job: QueuedJob): Promise<void> {
    const { view } = job;
    view.state = "running";
    // The worker that was used last is the likeliest to have the game in its cache.
    const reused = this.idle.pop();
    clearTimeout(reused?.timer);
    const worker = reused?.worker ?? new EngineWorker();

    const liveUrl = URL.createObjectURL(new Blob(["live"]));
    let deadline: ReturnType<typeof setTimeout> | undefined;
    job.stop = () => {
      URL.revokeObjectURL(liveUrl);
      deadline ??= setTimeout(() => worker.end(), STOPPING_TIME);
    };
    const reply = await worker.call(
      { kind: "job", body: job.request, moveSeconds: this.moveSeconds, liveUrl },
      (fields) => Object.assign(view, JSON.parse(fields)),
    );
    job.stop = undefined;
    clearTimeout(deadline);
    URL.revokeObjectURL(liveUrl);

    const body: unknown = JSON.parse(reply.body);
    if (reply.status === 200) Object.assign(view, { state: "done", result: body });
    else if (deadline !== undefined) view.state = "cancelled";
    else Object.assign(view, { state: "failed" }, body);
    if (reply.file.length > 0) job.certificate = new Blob([reply.file]);

    this.idle.push({ worker, timer: setTimeout(() => worker.end(), IDLE_TIME) });
    this.forgetOldJobs(job);
    this.startNext();
  }

  /** The map's order is the order of finishing, so a long job outlasts the short ones beside it. */
  private forgetOldJobs(finished: QueuedJob): void {
    this.jobs.delete(finished.view.id);
    this.jobs.set(finished.view.id, finished);
    for (const { view } of this.inState("done", "failed", "cancelled").slice(0, -MAX_FINISHED_JOBS))
      this.jobs.delete(view.id);
  }
}
