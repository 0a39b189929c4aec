// The page's handle on one worker. The worker starts when it is needed, and again after it has ended.
import { compiledEngine, DownloadError } from "./download";
import type { Call, FromWorker, ToWorker } from "./messages";
import type { Reply } from "./module";

export function errorReply(status: number, error: string): Reply {
  return { status, body: JSON.stringify({ error }), file: new Uint8Array() };
}

export class EngineWorker {
  private worker?: Worker;
  private lastCall: Promise<unknown> = Promise.resolve();
  private finishCall?: (reply: Reply) => void;

  /**
   * Calls run one after another. A failure is a reply with status 500, or with 503 if a file did
   * not arrive, so that the page tries again.
   */
  call(call: Call, onProgress?: (fields: string) => void): Promise<Reply> {
    const reply = this.lastCall
      .then(compiledEngine)
      .then((module) => this.post({ module, call }, onProgress))
      .catch((error: Error) =>
        errorReply(error instanceof DownloadError ? 503 : 500, error.message),
      );
    this.lastCall = reply;
    return reply;
  }

  /** Frees the worker's memory. A call that is running fails with `cause`. */
  end(cause = "the engine was stopped", status = 500): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finishCall?.(errorReply(status, cause));
  }

  private post(message: ToWorker, onProgress?: (fields: string) => void): Promise<Reply> {
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url)));
    return new Promise((resolve) => {
      this.finishCall = resolve;
      worker.onerror = (event) => {
        event.preventDefault();
        this.end("the engine could not be started; check the connection and try again", 503);
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "progress") onProgress?.(data.fields);
        else if (data.kind === "reply") resolve(data.reply);
        else this.end(`the engine failed in this browser: ${data.cause}`);
      };
      worker.postMessage(message);
    });
  }
}
