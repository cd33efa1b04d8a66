import type { Download } from "./messages";

const address = ({ sha256 }: Download) => `/downloads/voice/${sha256}`;

const hex = (bytes: ArrayBuffer) => Array.from(new Uint8Array(bytes), (n) => n.toString(16).padStart(2, "0")).join("");

async function fetchChecked(file: Download, onBytes: (n: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(address(file), { cache: "no-store" });
  const counted = new TransformStream<Uint8Array>({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counted)).arrayBuffer();
  if (hex(await crypto.subtle.digest("SHA-256", bytes)) !== file.sha256) throw new Error("a download was damaged");
  return bytes;
}

/**
 * Gets the files that this browser doesn't have, and returns the way to read any of them. Each is kept once it is
 * whole, so an interrupted download goes on from there. Those of earlier models are deleted.
 */
export async function obtain(files: Download[], known: Download[], onProgress: (fraction: number) => void) {
  const cache = await caches.open("beckon-voice");
  for (const kept of await cache.keys()) {
    if (!known.some((file) => kept.url.endsWith(address(file)))) await cache.delete(kept);
  }
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  let told = 0;
  function advance(bytes: number) {
    done += bytes;
    if (done / total - told < 0.01) return;
    told = done / total;
    onProgress(told);
  }
  for (const file of files) {
    if (await cache.match(address(file))) done += file.bytes;
    else await cache.put(address(file), new Response(await fetchChecked(file, advance)));
  }
  return async (file?: Download) => (file && (await cache.match(address(file)))) ?? new Response(null, { status: 404 });
}
