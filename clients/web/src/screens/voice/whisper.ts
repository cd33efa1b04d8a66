import { signal } from "@preact/signals";
import type { Device, Manifest, News, Order } from "../../../../voice/src/messages";

export const systemDictation =
  "Your system's own dictation works in the message box: on a phone, the microphone on the keyboard.";

const troubles = {
  download: "The speech model's download was interrupted. Hold the microphone to carry on with it.",
  run: `This device can't run the speech model. ${systemDictation}`,
};

export const canRun = () =>
  "MediaRecorder" in window && "WebAssembly" in window && "caches" in window && !!navigator.mediaDevices;

/** Resolves to nothing if the deployment has no model. */
export async function readManifest(): Promise<Manifest | undefined> {
  const response = await fetch("/voice.json");
  return response.status === 404 ? undefined : response.json();
}

/** A GPU that the browser only imitates is slower than none. */
async function bestDevice(): Promise<Device> {
  type GPU = { requestAdapter: () => Promise<{ info?: { isFallbackAdapter?: boolean } } | null> };
  const adapter = await (navigator as { gpu?: GPU }).gpu?.requestAdapter();
  return adapter && !adapter.info?.isFallbackAdapter ? "webgpu" : "wasm";
}

export async function megabytes({ files, runtimes }: Manifest): Promise<number> {
  const all = [runtimes[await bestDevice()].wasm, ...Object.values(files)];
  return Math.round(all.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
}

/** How far the model's download has come, while it lasts. */
export const progress = signal<number>();

function order(worker: Worker, message: Order): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (step: keyof typeof troubles) => reject(new Error(troubles[step], { cause: step }));
    worker.onerror = () => fail("download");
    worker.onmessage = ({ data: news }: MessageEvent<News>) => {
      progress.value = news.type === "progress" ? news.fraction : undefined;
      if (news.type === "done") resolve(news.text);
      if (news.type === "failed") fail(news.step);
    };
    worker.postMessage(message);
  });
}

async function start(manifest: Manifest, device: Device): Promise<Worker> {
  const worker = new Worker(manifest.worker, { type: "module" });
  try {
    await order(worker, { type: "load", manifest, device });
    return worker;
  } catch (error) {
    worker.terminate();
    if (device === "wasm" || (error as Error).cause === "download") throw error;
    return start(manifest, "wasm");
  }
}

let loading: Promise<Worker> | undefined;

// A deploy renames the files, so each try reads their list afresh.
async function startLatest(): Promise<Worker> {
  const manifest = await readManifest().catch(() => {});
  if (!manifest) throw new Error(troubles.download);
  return start(manifest, await bestDevice());
}

/** Gets the model ready, once. A failure is forgotten, so that the next press tries again. */
export function load(): Promise<Worker> {
  loading ??= startLatest().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

let last: Promise<unknown> = Promise.resolve();

/** The worker hears one clip at a time, in order. */
export function transcribe(audio: Float32Array, language: string): Promise<string> {
  const heard = last.then(async () => order(await load(), { type: "transcribe", audio, language }));
  last = heard.catch(() => {});
  return heard;
}
