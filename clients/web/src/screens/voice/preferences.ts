import { recall, remember, storageVersion } from "../../store/storage";

interface Preferences {
  /** The person has agreed to download the model. */
  agreed?: boolean;
  /** Dictation goes into the box, and isn't sent. */
  review?: boolean;
  microphone?: string;
  language?: string;
  /** The projects whose replies are read aloud. */
  aloud?: string[];
}

/** This browser's own. */
export function preferences(): Preferences {
  storageVersion.value;
  return recall<Preferences>("voice") ?? {};
}

export function prefer(change: Preferences) {
  remember("voice", { ...preferences(), ...change }, 3650);
  storageVersion.value++;
}
