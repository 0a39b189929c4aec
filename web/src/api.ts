// Sends requests to the API, waits for jobs, and downloads files.
import { hasServer, send } from "./transport";
import type { Job } from "./types";

export { hasServer };

/** The server may take 20 s to play through a long game. A room's game is already in its memory. */
const TIMEOUT = 30_000;
const ROOM_TIMEOUT = 10_000;
const DOWNLOAD_TIMEOUT = 600_000;

export interface RequestOptions {
  token?: string;
  /** In milliseconds, until the whole answer has arrived. */
  timeout?: number;
  /** If this aborts, the request fails with the signal's reason. */
  signal?: AbortSignal;
}

/** A status of 0 means that the server was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Whether the server is away or busy, so that the same request may succeed later. */
export function isTemporary(error: unknown): boolean {
  return error instanceof ApiError && [0, 429, 502, 503, 504].includes(error.status);
}

export function apiUrl(path: string): string {
  return new URL(`api/v1${path}`, document.baseURI).href;
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

async function exchange<T>(
  method: string,
  path: string,
  body: object | undefined,
  { token, timeout = path.startsWith("/rooms") ? ROOM_TIMEOUT : TIMEOUT, signal }: RequestOptions,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  signal?.addEventListener("abort", abort);
  // With no server there is no connection to lose, and the first request waits for the download.
  const timer = hasServer ? setTimeout(abort, timeout) : undefined;
  try {
    const init = { method, headers, body: JSON.stringify(body), signal: controller.signal };
    const response = await send(apiUrl(path), init);
    if (response.ok) return await read(response);
    throw new ApiError(((await response.json()) as { error: string }).error, response.status);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ApiError) throw error;
    const cause = controller.signal.aborted ? "does not answer" : "cannot be reached";
    throw new ApiError(`the server ${cause}`, 0);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** A string in place of the options is a token. */
function call<T>(
  method: string,
  path: string,
  body?: object,
  options: RequestOptions | string = {},
): Promise<T> {
  const given = typeof options === "string" ? { token: options } : options;
  return exchange(method, path, body, given, (response) => response.json() as Promise<T>);
}

export function get<T>(path: string, options?: RequestOptions | string): Promise<T> {
  return call("GET", path, undefined, options);
}

export function post<T>(path: string, body: object, options?: RequestOptions | string): Promise<T> {
  return call("POST", path, body, options);
}

export function remove<T>(path: string, options?: RequestOptions | string): Promise<T> {
  return call("DELETE", path, undefined, options);
}

/** Retries after a temporary failure. The request must be safe to send twice. */
export async function withRetries<T>(request: () => Promise<T>): Promise<T> {
  for (let wait = 250; ; wait *= 2) {
    try {
      return await request();
    } catch (error) {
      if (!isTemporary(error) || wait > 8000) throw error;
      await pause(wait);
    }
  }
}

/**
 * Polls a job until it ends. If `signal` aborts, the job is cancelled and gives its result so far.
 * Closing or reloading the page cancels it too. A job that a restart has lost is a temporary
 * failure, so that the caller submits it again.
 */
export async function awaitJob<T>(
  started: Promise<Job<T>>,
  signal?: AbortSignal,
  onProgress?: (job: Job<T>) => void,
): Promise<Job<T>> {
  let job = await started;
  const path = `/jobs/${job.id}`;
  const cancel = (): void =>
    void send(apiUrl(path), { method: "DELETE", keepalive: true }).catch(() => undefined);
  const leave = (event: PageTransitionEvent): void => (event.persisted ? undefined : cancel());
  addEventListener("pagehide", leave);
  try {
    for (let wait = 20; job.state === "queued" || job.state === "running"; wait *= 1.5) {
      onProgress?.(job);
      await pause(Math.min(wait, 250));
      job = await withRetries(() => (signal?.aborted ? remove<Job<T>>(path) : get<Job<T>>(path)));
    }
  } catch (error) {
    const isLost = error instanceof ApiError && error.status === 404;
    throw isLost ? new ApiError("the engine's work was lost", 503) : error;
  } finally {
    removeEventListener("pagehide", leave);
  }
  if (job.state === "failed") throw new Error(job.error);
  return job;
}

export function download(name: string, url: string): void {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

function downloadBlob(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  download(name, url);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function downloadText(name: string, text: string): void {
  downloadBlob(name, new Blob([text], { type: "text/plain" }));
}

/** Returns the file at a path of the API. */
export function getBlob(path: string): Promise<Blob> {
  const options = { timeout: DOWNLOAD_TIMEOUT };
  return exchange("GET", path, undefined, options, (response) => response.blob());
}

/** Saves the file at a path of the API, under the name given. */
export async function downloadFrom(name: string, path: string): Promise<void> {
  downloadBlob(name, await getBlob(path));
}
