// Runs Whisper off the page's thread. Audio comes in by message, and only text goes back.
import { type AutomaticSpeechRecognitionPipeline, env, pipeline } from "@huggingface/transformers";
import { obtain } from "./downloads";
import type { Device, Manifest, News, Order } from "./messages";
import { watchForSpeech } from "./silence";

const RATE = 16_000;
/** Whisper hears 30 seconds at a time. */
const WINDOW_SECONDS = 30;
/** More than anyone says, so that a model caught repeating itself stops soon. */
const TOKENS_A_SECOND = 12;

const tell = (news: News) => postMessage(news);

let whisper: AutomaticSpeechRecognitionPipeline | undefined;
let heardSpeech = () => false;

async function load({ files, runtimes }: Manifest, device: Device) {
  const { loader, wasm } = runtimes[device];
  const model = Object.values(files);
  const known = [...model, ...Object.values(runtimes).map((runtime) => runtime.wasm)];
  const read = await obtain([wasm, ...model], known, (fraction) => tell({ type: "progress", fraction })).catch(
    () => {},
  );
  if (!read) return tell({ type: "failed", step: "download" });

  // The library can reach nothing but those files.
  env.fetch = (url) => read(files[String(url).replace("/models/whisper/", "")]);
  Object.assign(env, { allowRemoteModels: false, allowLocalModels: true, useBrowserCache: false, useWasmCache: false });
  Object.assign(env.backends.onnx.wasm ?? {}, {
    wasmPaths: { mjs: loader },
    wasmBinary: await (await read(wasm)).arrayBuffer(),
    numThreads: crossOriginIsolated ? Math.min(4, navigator.hardwareConcurrency) : 1,
  });
  // The encoder is nearly all the work. The decoder's many small steps would spend longer reaching a GPU than on it.
  whisper = await pipeline("automatic-speech-recognition", "whisper", {
    dtype: "q8",
    device: { encoder_model: device, decoder_model_merged: "wasm" },
  });
  heardSpeech = watchForSpeech(whisper);
  tell({ type: "done", text: "" });
}

async function transcribe(audio: Float32Array, language: string) {
  if (!whisper) throw new Error("the model isn't loaded");
  const seconds = audio.length / RATE;
  const long = seconds > WINDOW_SECONDS;
  const heard = await whisper(audio, {
    language,
    task: "transcribe",
    max_new_tokens: Math.ceil(8 + TOKENS_A_SECOND * Math.min(seconds, WINDOW_SECONDS)),
    ...(long && { chunk_length_s: WINDOW_SECONDS, return_timestamps: true }),
  });
  tell({ type: "done", text: heardSpeech() ? [heard].flat()[0].text : "" });
}

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  const done = order.type === "load" ? load(order.manifest, order.device) : transcribe(order.audio, order.language);
  done.catch((error) => {
    console.warn(error);
    tell({ type: "failed", step: "run" });
  });
};
