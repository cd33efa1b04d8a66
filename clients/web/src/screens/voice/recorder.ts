import { RATE } from "./speech";

type Input = Pick<MediaDeviceInfo, "deviceId" | "label">;

export const microphones = async (): Promise<Input[]> =>
  (await navigator.mediaDevices.enumerateDevices()).filter(({ kind, deviceId }) => kind === "audioinput" && deviceId);

/** The chosen one if it is there, or else the system's, unless that is a nearby phone, which a Mac takes by itself. */
export function pickMicrophone(inputs: Input[], chosen: string | undefined): string | undefined {
  const found =
    inputs.find(({ deviceId }) => deviceId === chosen) ?? inputs.find(({ label }) => !/iphone|continuity/i.test(label));
  return (found ?? inputs[0])?.deviceId;
}

export interface Recording {
  /** How loud it is now, from 0 to 1. */
  level: () => number;
  /** Releases the microphone at once, and resolves to mono audio at the model's rate. */
  stop: () => Promise<Float32Array>;
}

export async function record(chosen: string | undefined): Promise<Recording> {
  const id = pickMicrophone(await microphones(), chosen);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: id ? { deviceId: { exact: id } } : true });
  const context = new AudioContext();
  const analyser = context.createMediaStreamSource(stream).connect(new AnalyserNode(context)) as AnalyserNode;
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise<Blob>((resolve) =>
    recorder.addEventListener("dataavailable", ({ data }) => resolve(data)),
  );
  recorder.start();
  return {
    level() {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return Math.sqrt(Math.max(...samples));
    },
    async stop() {
      recorder.stop();
      for (const track of stream.getTracks()) track.stop();
      context.close();
      // Decoding resamples. A tap records too little to decode, and so holds no sound.
      const decoding = new OfflineAudioContext(1, 1, RATE).decodeAudioData(await (await recorded).arrayBuffer());
      return decoding.then(
        (audio) => audio.getChannelData(0),
        () => new Float32Array(),
      );
    },
  };
}
