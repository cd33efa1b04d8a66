// Writes what a deployment serves for dictation into a folder: app/ goes beside the web app, and downloads/,
// whose files are too large for a function's reply, goes with the other downloads.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const [out, cache] = process.argv.slice(2);
const model = JSON.parse(await readFile("model.json", "utf8"));
const hub = process.env.HF_ENDPOINT ?? "https://huggingface.co";
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function put(path, bytes) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}

async function fetchPinned(name, pinned) {
  const kept = join(cache, pinned);
  const url = `${hub}/${model.repository}/resolve/${model.revision}/${name}`;
  const response = existsSync(kept) ? new Response(await readFile(kept)) : await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (sha256(bytes) !== pinned) {
    await rm(kept, { force: true });
    throw new Error(`${url} isn't the file that clients/voice/model.json pins`);
  }
  await put(kept, bytes);
  return bytes;
}

async function download(bytes) {
  await put(join(out, "downloads/voice", sha256(bytes)), bytes);
  return { sha256: sha256(bytes), bytes: bytes.length };
}

async function script(bytes) {
  const path = `/assets/voice/${sha256(bytes).slice(0, 16)}.js`;
  await put(join(out, "app", path), bytes);
  return path;
}

async function runtime(flavour) {
  const path = `node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded${flavour}`;
  return { loader: await script(await readFile(`${path}.mjs`)), wasm: await download(await readFile(`${path}.wasm`)) };
}

await rm(out, { recursive: true, force: true });
const files = {};
for (const [name, pinned] of Object.entries(model.files)) files[name] = await download(await fetchPinned(name, pinned));
const bundled = await build({
  entryPoints: ["src/worker.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
  // The runtime's threads each load its loader, which must then be a file of its own.
  conditions: ["onnxruntime-web-use-extern-wasm"],
});
const worker = await script(bundled.outputFiles[0].contents);
const runtimes = { wasm: await runtime(""), webgpu: await runtime(".asyncify") };
// Written last, since its presence is what says that dictation is there.
await put(join(out, "app/voice.json"), JSON.stringify({ worker, runtimes, files }));
