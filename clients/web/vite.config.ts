import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server compresses no file itself: it sends whichever twin of a file the browser accepts. */
const servedFiles: Plugin = {
  name: "served-files",
  generateBundle() {
    const source = readFileSync(new URL("../../docs/openapi.json", import.meta.url));
    this.emitFile({ type: "asset", fileName: "openapi.json", source });
  },
  writeBundle({ dir = "dist" }, bundle) {
    for (const name of Object.keys(bundle)) {
      const path = join(dir, name);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes));
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
};

const standIn = (name: string) => fileURLToPath(new URL(`src/screens/agent/markdown/${name}.ts`, import.meta.url));

export default defineConfig({
  plugins: [servedFiles],
  resolve: {
    alias: {
      entities: standIn("entities"),
      mdurl: standIn("addresses"),
      "punycode.js": standIn("addresses"),
    },
  },
  build: {
    modulePreload: { polyfill: false },
    // Without this, whatever two lazy pages share with the first screen becomes a request of its own.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "app", tags: ["$initial"] }] } } },
  },
});
