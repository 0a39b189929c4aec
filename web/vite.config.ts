import { defineConfig } from "vite";
import { engineModules, staticSite } from "./site-plugin";

// The mode `site` builds the static site. Any other builds the app that `pencil serve` serves.
export default defineConfig(({ mode }) => ({
  base: "./", // So that the app may be served under any path.
  plugins: mode === "site" ? [engineModules(), staticSite()] : [],
  build: {
    outDir: mode === "site" ? "../build/site" : "../build/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8080", ws: true } } },
}));
