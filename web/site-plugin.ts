// The Vite plugin that turns the app into the static site. It adds the WebAssembly engine from
// build/wasm, sends requests to that in place of a server, and writes the service worker.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

const ENGINE = resolve("../build/wasm");

/** The modules that src/engine/generated.d.ts declares. */
export function engineModules(): Plugin {
  return {
    name: "pencil-engine",
    resolveId: (id) => (id.startsWith("virtual:engine-") ? `\0${id}` : undefined),
    load(id) {
      if (id === "\0virtual:engine-factory") {
        // The page supplies the module, so Vite must not find a reference to engine.wasm here.
        const source = readFileSync(join(ENGINE, "engine.mjs"), "utf8");
        return source.replaceAll("import.meta.url", "location.href");
      }
      if (id !== "\0virtual:engine-url") return;
      // A host would take a name that ends in .gz or .wasm as a reason to add headers.
      const source = gzipSync(readFileSync(join(ENGINE, "engine.wasm")), { level: 9 });
      const file = this.emitFile({ type: "asset", name: "engine.bin", source });
      return `export default import.meta.ROLLUP_FILE_URL_${file};`;
    },
  };
}

function writeServiceWorker(folder: string): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => statSync(join(folder, file)).isFile())
    .sort();
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(join(folder, file)));
  buildSync({
    entryPoints: ["src/engine/service-worker.ts"],
    outdir: folder,
    bundle: true,
    define: {
      SITE_FILES: JSON.stringify(files),
      SITE_VERSION: JSON.stringify(hash.digest("hex").slice(0, 16)),
    },
  });
}

export function staticSite(): Plugin {
  return {
    name: "pencil-site",
    config: () => ({
      resolve: { alias: { "./transport": resolve("src/engine/transport.ts") } },
      worker: { plugins: () => [engineModules()] },
    }),
    transformIndexHtml: () => [
      { tag: "meta", attrs: { name: "pencil-time", content: "1" }, injectTo: "head" },
    ],
    writeBundle({ dir = "" }) {
      const licences = [resolve("../LICENSE"), join(ENGINE, "licences.txt")];
      const text = licences.map((file) => readFileSync(file, "utf8")).join("\n\n");
      writeServiceWorker(dir);
      writeFileSync(join(dir, "licences.txt"), text);
    },
  };
}
