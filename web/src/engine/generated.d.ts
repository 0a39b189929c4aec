// The modules that site-plugin.ts makes from the output of the WebAssembly build.

declare module "virtual:engine-factory" {
  const factory: import("./module").EngineFactory;
  export default factory;
}

declare module "virtual:engine-url" {
  /** The address of the WebAssembly module, which is compressed with gzip. */
  const url: string;
  export default url;
}
