import { expect, test } from "vitest";
import { pieces } from "./exact";
import { countdown, duration } from "./time";
import { characters } from "./words";

test("leaves ordinary text in any script as it is", () => {
  const text = "echo 'שלום' 日本語 می\u200cخواهم 👩\u200d💻\n\tdone";
  expect(pieces(text)).toEqual([{ text }]);
});

test("labels spaces that a shell wouldn't split at", () => {
  expect(pieces("rm a\u00a0b\u3000")).toEqual([
    { text: "rm a" },
    { text: "\u00a0", label: "NBSP" },
    { text: "b" },
    { text: "\u3000", label: "U+3000" },
  ]);
});

test("shows a direction override and a carriage return by name alone", () => {
  expect(pieces("\u202e\r")).toEqual([
    { text: "", label: "U+202E" },
    { text: "", label: "CR" },
  ]);
});

test("counts code points, as the server does", () => {
  expect(characters("a😀é")).toBe(3);
});

test("a countdown rounds down and stops at zero", () => {
  expect([3_599_999, 61_000, 999, -5].map(countdown)).toEqual(["59:59", "1:01", "0:00", "0:00"]);
});

test("a duration uses its largest unit", () => {
  expect([-1, 59_999, 60_000, 3_600_000, 259_200_000].map(duration)).toEqual(["0 s", "59 s", "1 min", "1 h", "3 days"]);
});
