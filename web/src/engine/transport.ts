// How a request reaches the engine in the static site: it is answered in the browser, with the
// responses that the server would give. This file takes the place of ../transport.ts.
import { EngineWorker } from "./engine-worker";
import { JobQueue } from "./jobs";
import { keepForOffline, leaveIfSiteIsGone } from "./offline";

export const hasServer: boolean = false;

const API = new URL("api/v1", document.baseURI).href;

function moveSeconds(): number {
  const given = document.querySelector<HTMLMetaElement>("meta[name=pencil-time]")?.content;
  return Number(given) > 0 ? Number(given) : 1;
}

const requests = new EngineWorker();
const jobs = new JobQueue(moveSeconds());

void leaveIfSiteIsGone();

function json(body: object, status = 200): Response {
  return new Response(JSON.stringify(body), { status });
}

function answerAboutJob(method: string, id: string, wantsCertificate: boolean): Response {
  const job = jobs.find(id);
  if (!job) return json({ error: "there is no such job" }, 404);
  if (method === "DELETE") jobs.cancel(job);
  if (!wantsCertificate) return json(job.view);
  if (!job.certificate) return json({ error: "this job has no certificate" }, 404);
  return new Response(job.certificate);
}

async function answer(method: string, path: string, body: string): Promise<Response> {
  if (path.startsWith("/rooms"))
    return json({ error: "rooms need a server, and this site has none" }, 404);
  const [, id, certificate] = /^\/jobs\/([^/]+)(\/certificate)?$/.exec(path) ?? [];
  if (id) return answerAboutJob(method, id, certificate !== undefined);
  const reply = await requests.call({ kind: "request", method, path, body });
  if (reply.status < 500) keepForOffline();
  if (path === "/jobs" && reply.status === 202) return json(jobs.submit(body).view, 202);
  return new Response(reply.body, { status: reply.status });
}

export function send(
  url: string,
  { method = "GET", body, signal }: RequestInit,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason as Error));
    answer(method, url.slice(API.length), typeof body === "string" ? body : "").then(
      resolve,
      reject,
    );
  });
}
