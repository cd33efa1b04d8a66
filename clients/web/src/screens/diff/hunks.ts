import { diffWordsWithSpace } from "diff";

export interface Line {
  /** A note is whatever isn't a line of the file, such as a hunk's header. Nothing in a diff is left out. */
  kind: "same" | "removed" | "added" | "note";
  text: string;
  before?: number;
  after?: number;
  /** The text of the line that this one replaces, or is replaced by. */
  other?: string;
}

const HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

/** Reads unified hunks. Lines are numbered only if their hunk says where it is. */
export function parseHunks(diff: string): Line[] {
  let before = Number.NaN;
  let after = Number.NaN;
  const lines = (diff ? diff.replace(/\n$/, "").split("\n") : []).map((raw): Line => {
    const text = raw.slice(1);
    if (raw.startsWith("-")) return { kind: "removed", text, before: before++ || undefined };
    if (raw.startsWith("+")) return { kind: "added", text, after: after++ || undefined };
    if (raw.startsWith(" ") || raw === "") {
      return { kind: "same", text, before: before++ || undefined, after: after++ || undefined };
    }
    if (!raw.startsWith("\\")) {
      const header = HEADER.exec(raw);
      [before, after] = [Number(header?.[1]), Number(header?.[2])];
    }
    return { kind: "note", text: raw };
  });
  let [removed, added]: [Line[], Line[]] = [[], []];
  for (const line of lines) {
    if (line.kind === "same" || line.text.startsWith("@@ -") || (line.kind === "removed" && added.length > 0)) {
      pair(removed, added);
      [removed, added] = [[], []];
    }
    if (line.kind === "removed") removed.push(line);
    if (line.kind === "added") added.push(line);
  }
  pair(removed, added);
  return lines;
}

/** How many lines ahead a counterpart is looked for, which keeps the time linear. */
const LOOK_AHEAD = 8;

const wordsOf = ({ text }: Line) => new Set(text.slice(0, 200).split(/[^\p{L}\p{N}]+/u));

function likeness(a: Line, b: Line): number {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  return [...ours].filter((word) => theirs.has(word)).length / (ours.size + theirs.size);
}

/** Gives each line of the shorter side the likest line of the longer that keeps both in order. */
function pair(removed: Line[], added: Line[]) {
  const [few, many] = removed.length < added.length ? [removed, added] : [added, removed];
  let next = 0;
  few.forEach((line, i) => {
    const candidates = many.slice(next, Math.min(next + LOOK_AHEAD, many.length - few.length + i + 1));
    const scores = candidates.map((other) => (candidates.length > 1 ? likeness(line, other) : 0));
    next += scores.indexOf(Math.max(...scores));
    const other = many[next++] as Line;
    [line.other, other.other] = [other.text, line.text];
  });
}

export interface Span {
  text: string;
  changed: boolean;
}

/** Past these, comparing words costs more time than the marks would save a reader. */
const MAX_EDITS = 40;
const MAX_LENGTH = 4000;

/** A line cut into what it shares with its counterpart and what it doesn't. Two unlike lines get no marks. */
export function spans({ kind, text, other }: Line): Span[] {
  const whole = [{ text, changed: false }];
  if (other === undefined || text.length + other.length > MAX_LENGTH) return whole;
  const [before, after] = kind === "added" ? [other, text] : [text, other];
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
  if (!parts) return whole;
  const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (shared * 4 < Math.min(before.trim().length, after.trim().length)) return whole;
  return parts
    .filter((part) => !(kind === "added" ? part.removed : part.added))
    .map((part) => ({ text: part.value, changed: part.added || part.removed }));
}

/** Whether a diff changes something, but nothing that can be seen without marks. */
export function onlyWhitespace(lines: Line[]): boolean {
  const without = (kind: Line["kind"]) =>
    lines.flatMap((line) => (line.kind === kind ? [] : line.text.replace(/\s/g, ""))).join("");
  return lines.some(({ kind }) => kind === "added" || kind === "removed") && without("added") === without("removed");
}
