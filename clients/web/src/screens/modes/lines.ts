import { Problem } from "../../api/client";

/** Blank lines are sent too, so that a rule's index is its line. The server drops them. */
export const toRules = (text: string) => (text.trim() ? text.trimEnd().split(/\r?\n/) : []);

export const toText = (rules?: string[]) => rules?.join("\n") ?? "";

/** Rewords a refusal of `allow.commands[2]` as one of the box's third line. */
export function byLine(error: unknown): never {
  if (!(error instanceof Problem)) throw error;
  const detail = error.detail.replace(
    /\w+\.(\w)(\w+)\[(\d+)\]:( at)?/g,
    (_, first, rest, index, at) => `${first.toUpperCase()}${rest}, line ${Number(index) + 1}${at ? "," : ":"}`,
  );
  throw new Problem(error.status, error.code, detail, error.next);
}
