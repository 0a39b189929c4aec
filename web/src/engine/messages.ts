// The messages between the page and a worker. A worker has one call at a time.
import type { Reply } from "./module";

export type Call =
  | { kind: "request"; method: string; path: string; body: string }
  /** The page cancels the job by revoking `liveUrl`, which is the address of a blob. */
  | { kind: "job"; body: string; moveSeconds: number; liveUrl: string };

export interface ToWorker {
  module: WebAssembly.Module;
  call: Call;
}

export type FromWorker =
  | { kind: "progress"; fields: string }
  | { kind: "reply"; reply: Reply }
  /** The engine's memory may be in any state, so the worker must not be used again. */
  | { kind: "crash"; cause: string };
