// The script of a worker: it passes each call to its own copy of the engine.
import factory from "virtual:engine-factory";
import type { Call, FromWorker, ToWorker } from "./messages";
import { type Engine, instantiate, type Reply } from "./module";

function tell(message: FromWorker): void {
  postMessage(message);
}

// A worker gets no messages while it searches, and shared memory needs headers that many hosts
// cannot send. But a worker can read a blob without waiting, until the page revokes its address.
function isReadable(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

// A host's security policy may forbid this. The page then ends the worker to cancel its job.
const canReadBlobs = isReadable(URL.createObjectURL(new Blob(["probe"])));

function perform(engine: Engine, call: Call): Reply {
  if (call.kind === "request") return engine.answer(call.method, call.path, call.body);
  return engine.runJob(call.body, call.moveSeconds, {
    report: (fields) => tell({ kind: "progress", fields }),
    isCancelled: () => canReadBlobs && !isReadable(call.liveUrl),
  });
}

let engine: Engine | undefined;

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    engine ??= await instantiate(factory, data.module);
    tell({ kind: "reply", reply: perform(engine, data.call) });
  } catch (error) {
    tell({ kind: "crash", cause: error instanceof Error ? error.message : String(error) });
  }
});
