import { fileURLToPath } from "node:url";
import basicSsl from "@vitejs/plugin-basic-ssl";
import { defineConfig, type UserConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const lan = process.env.LAN === "1";

// Relative addresses let the page work from any folder.
const page: UserConfig["build"] = {
  outDir: "dist",
  assetsInlineLimit: 0,
  chunkSizeWarningLimit: 1000,
  license: { fileName: "licenses.md" },
  rolldownOptions: { input: [here("index.html"), here("xr-check.html")] },
};

// One file with the WebAssembly inside it, so that no bundler needs setting up.
const library: UserConfig["build"] = {
  outDir: "package",
  lib: { entry: here("lib/index.ts"), formats: ["es"], fileName: "index" },
};

export default defineConfig(({ mode }) => ({
  root: here("."),
  base: "./",
  cacheDir: here("../build/vite"),
  plugins: lan ? [basicSsl()] : [],
  resolve: {
    alias: { "hearthglass-wasm": here("../build/web/hearthglass.js"), hearthglass: here("lib/index.ts") },
  },
  server: {
    host: lan ? true : "127.0.0.1",
    fs: { allow: [".", "../build/web", "../build/vite", "../scenes", "../node_modules"].map(here) },
  },
  build: mode === "package" ? library : page,
}));
