import { structuredPatch } from "diff";
import { expect, test } from "vitest";
import { onlyWhitespace, parseHunks, spans } from "./hunks";

const marked = (diff: string) => parseHunks(diff).map((line) => spans(line).flatMap((s) => (s.changed ? s.text : [])));

test("every line shown is the files' own, under its own number, with no character lost to the marks", () => {
  let seed = 7;
  const below = (n: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const words = ["a", "bb", " ", "\t", "-", "+", "@@", "\\", "\r", "שלום", "😀", "--- x"];
  const line = () => Array.from({ length: below(6) }, () => words[below(words.length)]).join("");
  for (let round = 0; round < 300; round++) {
    const before = Array.from({ length: 1 + below(30) }, line);
    const after = [...before.flatMap((kept) => [[kept], [kept], [kept], [], [kept + line()]][below(5)]), line()];
    const { hunks } = structuredPatch("", "", `${before.join("\n")}\n`, `${after.join("\n")}\n`);
    const diff = hunks.map(
      (h) => `@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@\n${h.lines.join("\n")}\n`,
    );
    const lines = parseHunks(diff.join("")).filter(({ kind }) => kind !== "note");
    expect(lines).toHaveLength(hunks.flatMap((hunk) => hunk.lines).length);
    for (const shown of lines) {
      const text = spans(shown)
        .map((span) => span.text)
        .join("");
      if (shown.kind !== "added") expect(text).toBe(before[Number(shown.before) - 1]);
      if (shown.kind !== "removed") expect(text).toBe(after[Number(shown.after) - 1]);
    }
  }
});

test("marks the changed words of a replaced line", () => {
  expect(marked("-const tax = 20;\n+const tax = 21;")).toEqual([["20"], ["21"]]);
});

test("compares a line with its own successor when others were put in before it", () => {
  const diff = "-let tax = net * 2\n-return net + tax\n+let rate = 3\n+let tax = net * rate\n+return net + tax + 1";
  expect(marked(diff)).toEqual([["2"], [], [], ["rate"], [" + 1"]]);
});

test("marks nothing in two unlike lines", () => {
  expect(marked("-return total\n+throw new Error(message)")).toEqual([[], []]);
});

test("marks a change of indentation, and of line ending", () => {
  expect(marked("-\tgo()\n+  go()")).toEqual([["\t"], ["  "]]);
  expect(marked("-go()\n+go()\r\n")).toEqual([[], ["\r"]]);
});

test("shows what it can't read, and makes up no line numbers", () => {
  expect(parseHunks("@@ somewhere @@\n+x\nstray")).toEqual([
    { kind: "note", text: "@@ somewhere @@" },
    { kind: "added", text: "x" },
    { kind: "note", text: "stray" },
  ]);
});

test("tells whitespace changes from a swap of lines", () => {
  expect(onlyWhitespace(parseHunks("-a b\n+a  b\r\n"))).toBe(true);
  expect(onlyWhitespace(parseHunks("-a\n b\n+a\n"))).toBe(false);
  expect(onlyWhitespace(parseHunks("@@ -1 +0,0 @@\n-a\n@@ -9,0 +9 @@\n+a\n"))).toBe(false);
});
