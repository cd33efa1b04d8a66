import { expect, test } from "vitest";
import { pickMicrophone } from "./recorder";
import { hasSpeech, RATE, wordsOf } from "./speech";

let seed = 1;
function noise() {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647 - 0.5;
}

const sound = (at: (seconds: number) => number) => Float32Array.from({ length: 2 * RATE }, (_, i) => at(i / RATE));
const buzz = (t: number) => [1, 2, 3, 5].reduce((sum, n) => sum + Math.sin(2 * Math.PI * 130 * n * t) / 20, 0);
const inBursts = (t: number) => Number(t % 0.5 < 0.25);

test("only a sound that has a pitch and pauses counts as speech", () => {
  expect(hasSpeech(sound((t) => inBursts(t) * buzz(t) + noise() / 50))).toBe(true);
  let rumble = 0;
  function gust(t: number) {
    rumble = 0.98 * rumble + noise() / 10;
    return inBursts(t) * rumble;
  }
  for (const other of [() => 0, noise, buzz, gust, (t: number) => inBursts(t) * noise()]) {
    expect(hasSpeech(sound(other))).toBe(false);
  }
  expect(hasSpeech(new Float32Array())).toBe(false);
});

test("sounds that the model names aren't words", () => {
  for (const sounds of [" [BLANK_AUDIO]", " (wind blowing)", "*sighs*", "♪ ♪", " ..."])
    expect(wordsOf(sounds)).toBe("");
  expect(wordsOf(" [Music] Run the tests (all of them).")).toBe("Run the tests (all of them).");
});

test("the built-in microphone is preferred to a nearby phone's, and a chosen one to both", () => {
  const inputs = [
    { deviceId: "default", label: "Default - Maya’s iPhone Microphone" },
    { deviceId: "phone", label: "Maya’s iPhone Microphone" },
    { deviceId: "built-in", label: "MacBook Air Microphone" },
  ];
  expect(pickMicrophone(inputs, undefined)).toBe("built-in");
  expect(pickMicrophone(inputs, "unplugged")).toBe("built-in");
  expect(pickMicrophone(inputs, "phone")).toBe("phone");
  expect(pickMicrophone([{ deviceId: "headset", label: "Headset" }, ...inputs], undefined)).toBe("headset");
  expect(pickMicrophone(inputs.slice(1, 2), undefined)).toBe("phone");
});
