// Downloads and compiles the engine, once for all workers.
import url from "virtual:engine-url";

export class DownloadError extends Error {}

// The file is compressed in advance, because many hosts do not compress WebAssembly themselves.
async function download(): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function compile(): Promise<WebAssembly.Module> {
  const unsupported = "this browser cannot run the engine, which needs WebAssembly from 2023 on";
  if (!("WebAssembly" in self && "DecompressionStream" in self)) throw new Error(unsupported);
  const bytes = await download().catch(() => {
    throw new DownloadError(
      "the engine could not be downloaded; check the connection and try again",
    );
  });
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error(unsupported);
  });
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** After a failure, the next call tries again. */
export function compiledEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}
