// What the page and the worker say to each other. The app imports only these types, and none of the worker's code.

export interface Download {
  sha256: string;
  bytes: number;
}

export type Device = "webgpu" | "wasm";

/** The deployment's /voice.json. */
export interface Manifest {
  worker: string;
  runtimes: Record<Device, { loader: string; wasm: Download }>;
  files: Record<string, Download>;
}

export type Order =
  | { type: "load"; manifest: Manifest; device: Device }
  /** `audio` is mono, at 16 kHz. */
  | { type: "transcribe"; audio: Float32Array; language: string };

export type News =
  | { type: "progress"; fraction: number }
  | { type: "done"; text: string }
  | { type: "failed"; step: "download" | "run" };
