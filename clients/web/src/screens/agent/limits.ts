import type { Agent } from "../../api/types";

const byAbility = [
  ["requests", "Ask for an answer"],
  ["messages", "Take messages"],
  ["stop", "Be stopped"],
] as const;

const noPlans = "Send a plan for approval";
const noProjectRules = "Keep an answer for the whole project";
const noChat = "Show its replies or todos";

const byKind = new Map([
  ["codex", [noPlans, noProjectRules]],
  ["opencode", [noPlans, noProjectRules]],
  ["openclaw", ["Ask about anything but commands", "Hear feedback, or keep an answer", noChat]],
  ["cursor", ["Show that it waits for you", noChat]],
]);

/** What this agent can't do through Beckon, whoever is looking. */
export function limitsOf({ kind, abilities }: Pick<Agent, "kind" | "abilities">) {
  const missing = byAbility.filter(([ability]) => !abilities?.includes(ability)).map(([, words]) => words);
  return [...missing, ...(byKind.get(kind) ?? [])];
}
