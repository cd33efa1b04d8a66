// Whisper makes words out of anything. The worker asks it whether there was speech; these check before and after.

export const RATE = 16_000;

const FRAME = RATE * 0.04;
const QUIETEST_VOICE = 0.004;
/** A short word has this many frames of voice. */
const FEWEST_FRAMES = 4;

const loudness = (frame: Float32Array) => Math.sqrt(frame.reduce((sum, x) => sum + x * x, 0) / frame.length);

/** Whether the frame repeats itself at a pitch that a voice can have. Differences are compared, or rumble would pass. */
function hasPitch(samples: Float32Array): boolean {
  const frame = samples.subarray(4).map((x, i) => x - (samples[i] ?? 0));
  for (let lag = RATE / 400; lag < RATE / 65; lag++) {
    let [together, early, late] = [0, 0, 0];
    for (let i = lag; i < frame.length; i++) {
      const before = frame[i - lag] ?? 0;
      const now = frame[i] ?? 0;
      together += before * now;
      early += before * before;
      late += now * now;
    }
    if (together > 0.5 * Math.sqrt(early * late)) return true;
  }
  return false;
}

/** Speech rises well above its pauses, which hum and hiss don't, and has a pitch, which clatter hasn't. */
export function hasSpeech(audio: Float32Array): boolean {
  const frames = Array.from({ length: Math.floor(audio.length / FRAME) }, (_, i) => {
    const samples = audio.subarray(i * FRAME, (i + 1) * FRAME);
    return { samples, level: loudness(samples) };
  }).sort((a, b) => b.level - a.level);
  const pause = frames[Math.floor(frames.length * 0.9)]?.level ?? 0;
  const loud = frames.filter(({ level }) => level > Math.max(QUIETEST_VOICE, 2.5 * pause));
  return loud.slice(0, 60).filter(({ samples }) => hasPitch(samples)).length >= FEWEST_FRAMES;
}

/** The words in a transcript, without the sounds that Whisper names in brackets. */
export function wordsOf(transcript: string): string {
  const text = transcript
    .replace(/\[[^\]]*\]|^\s*(\([^)]*\)|\*[^*]*\*)|♪/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  return /[\p{L}\p{N}]/u.test(text) ? text : "";
}
