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
  const lines: Line[] = [];
  let before = Number.NaN;
  let after = Number.NaN;
  let removed: Line[] = [];
  let replaced = 0;
  for (const raw of diff ? diff.replace(/\n$/, "").split("\n") : []) {
    const text = raw.slice(1);
    if (raw.startsWith("-")) {
      if (replaced > 0) [removed, replaced] = [[], 0];
      const line: Line = { kind: "removed", text, before: before++ || undefined };
      removed.push(line);
      lines.push(line);
    } else if (raw.startsWith("+")) {
      const old = removed[replaced++];
      if (old) old.other = text;
      lines.push({ kind: "added", text, after: after++ || undefined, other: old?.text });
    } else if (raw.startsWith("\\")) {
      lines.push({ kind: "note", text: raw });
    } else if (raw.startsWith(" ") || raw === "") {
      [removed, replaced] = [[], 0];
      lines.push({ kind: "same", text, before: before++ || undefined, after: after++ || undefined });
    } else {
      [removed, replaced] = [[], 0];
      const header = HEADER.exec(raw);
      [before, after] = [Number(header?.[1]), Number(header?.[2])];
      lines.push({ kind: "note", text: raw });
    }
  }
  return lines;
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
