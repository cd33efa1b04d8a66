import type { Request } from "../api/types";

const programs = new Map([
  ["claude-code", "Claude Code"],
  ["codex", "Codex"],
  ["opencode", "OpenCode"],
  ["openclaw", "OpenClaw"],
  ["cursor", "Cursor"],
  ["script", "Script"],
]);

/** A kind of agent as people call it. Programs that use the API name their own. */
export const programName = (kind: string) => programs.get(kind) ?? kind;

/** A request's kind as people know it: the API calls a script's draft a plan. */
export const kindOf = ({ kind, call, kept }: Request) => (kind === "plan" && (call ?? kept)?.script ? "draft" : kind);
