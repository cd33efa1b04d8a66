import "./voice.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "../../api/hooks";
import { Notice } from "../../components/Notice";
import { language } from "./languages";
import { held, presses } from "./Microphone";
import { preferences } from "./preferences";
import { type Recording, record } from "./recorder";
import { hasSpeech, wordsOf } from "./speech";
import { VoiceDialog } from "./VoiceDialog";
import { canRun, load, progress, readManifest, transcribe } from "./whisper";

export interface DictationProps {
  projectId: string;
  /** Takes the words: to send after a moment in which to undo it, or only to put in the box. */
  onWords: (words: string, send: boolean) => void;
  settings: boolean;
  onSettings: (open: boolean) => void;
}

const LONGEST_HOLD_MS = 120_000;

const microphoneTroubles: Record<string, string> = {
  NotAllowedError: "The browser wasn't allowed to use the microphone. Allow it in this site's settings, and try again.",
  NotFoundError: "No microphone was found.",
  NotReadableError: "The microphone couldn't be opened. Another program may be using it.",
};

export default function Dictation({ projectId, onWords, settings, onSettings }: DictationProps) {
  const source = useLoad(async () => ({ manifest: await readManifest() }), []);
  const manifest = source.data?.manifest;
  const [recording, setRecording] = useState<Recording>();
  const [working, setWorking] = useState(0);
  const [note, setNote] = useState<string>();
  const deliver = useRef(onWords);
  deliver.current = onWords;
  const complain = (error: Error) => setNote(microphoneTroubles[error.name] ?? error.message);

  async function hear(started: Recording, overlong: boolean) {
    setRecording(undefined);
    setWorking((n) => n + 1);
    try {
      const audio = await started.stop();
      const words = hasSpeech(audio) ? wordsOf(await transcribe(audio, language())) : "";
      if (words) deliver.current(words, !overlong && !preferences().review);
      if (!words) setNote("No speech was heard, so nothing was sent. Hold the microphone while you speak.");
      else if (overlong)
        setNote("Dictation stops after 2 minutes. What was heard is in the box, and hasn't been sent.");
    } catch (error) {
      complain(error as Error);
    }
    setWorking((n) => n - 1);
  }

  const ready = () => canRun() && preferences().agreed;

  useEffect(() => {
    if (source.problem) source.reload();
    if (source.data && !(manifest && ready())) onSettings(true);
  }, [presses.value, source.data]);

  useEffect(() => {
    if (!held.value || !manifest || !ready()) return;
    setNote(undefined);
    // The model wakes while the person speaks.
    load().catch(complain);
    let [released, overlong] = [false, false];
    const starting = record(preferences().microphone);
    starting.then((started) => released || setRecording(started), complain);
    const timer = setTimeout(() => {
      overlong = true;
      held.value = false;
    }, LONGEST_HOLD_MS);
    return () => {
      released = true;
      clearTimeout(timer);
      starting.then(
        (started) => hear(started, overlong),
        () => {},
      );
    };
  }, [held.value, source.data]);

  const trouble = note ?? source.problem?.detail;
  return (
    <div class="dictation">
      <div role="status">
        {recording ? <Listening recording={recording} /> : working > 0 && <p class="muted">Transcribing…</p>}
        {trouble && (
          <Notice icon="alert">
            <p>{trouble}</p>
          </Notice>
        )}
      </div>
      {progress.value !== undefined && (
        <label class="row muted">
          Downloading the speech model <progress class="grow" value={progress.value} />
        </label>
      )}
      {settings && source.data && (
        <VoiceDialog
          manifest={manifest}
          projectId={projectId}
          onAgree={() => load().then(() => setNote(undefined), complain)}
          onClose={() => onSettings(false)}
        />
      )}
    </div>
  );
}

function Listening({ recording }: { recording: Recording }) {
  const meter = useRef<HTMLMeterElement>(null);
  useEffect(() => {
    const timer = setInterval(() => meter.current?.setAttribute("value", String(recording.level())), 60);
    return () => clearInterval(timer);
  }, [recording]);
  return (
    <p class="row">
      Listening… <meter ref={meter} class="grow" aria-hidden="true" />
    </p>
  );
}
