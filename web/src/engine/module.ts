// The engine as a WebAssembly module. src/wasm/main.cpp exports these functions.

export interface Reply {
  status: number;
  /** JSON. */
  body: string;
  /** A job's certificate, or no bytes. */
  file: Uint8Array<ArrayBuffer>;
}

export interface Engine {
  answer(method: string, path: string, body: string): Reply;
  runJob(
    body: string,
    moveSeconds: number,
    observer: { report(progress: string): void; isCancelled(): boolean },
  ): Reply;
  solve(setup: string): Reply;
}

/** The function that Emscripten generates. */
export type EngineFactory = (settings: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): void;
}) => Promise<Engine>;

/** Makes an engine, with its own memory, from a module that is already compiled. */
export function instantiate(factory: EngineFactory, module: WebAssembly.Module): Promise<Engine> {
  return new Promise((resolve, reject) => {
    factory({
      instantiateWasm: (imports, receive) =>
        void WebAssembly.instantiate(module, imports).then(receive).catch(reject),
    }).then(resolve, reject);
  });
}
