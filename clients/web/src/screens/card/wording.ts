import type { Call, Offer, Request } from "../../api/types";
import { kindOf } from "../../text/kinds";

export const kindNames = {
  permission: "Permission request",
  question: "Question",
  plan: "Plan",
  draft: "Draft",
  guardrail: "Guardrail",
  port: "Port request",
  secret: "Secret request",
};

const deeds = {
  run: ["Run this command?", "Run a command"],
  read: ["Read this file?", "Read a file"],
  edit: ["Edit this file?", "Change a file"],
  fetch: ["Fetch this address?", "Fetch an address"],
  search: ["Run this search?", "Run a search"],
  subagent: ["Start this subagent?", "Start a subagent"],
} as Record<string, [asking: string, afterwards: string] | undefined>;

const changeVerbs = { create: "Create", overwrite: "Overwrite", edit: "Edit", delete: "Delete" };

/** What a permission request asks, in a sentence. */
export function sentence({ action, tool, changes }: Call): string {
  const [first, second] = changes ?? [];
  if (second) return `Make these ${changes?.length} changes?`;
  if (first) return `${changeVerbs[first.kind]} this file?`;
  return deeds[action ?? ""]?.[0] ?? `Use ${tool || "this tool"}?`;
}

/** What a request was about, from the little that is kept once it has closed. */
export function subject({ kind, kept }: Request): string {
  if (kept?.question) return kept.question;
  return deeds[kept?.action ?? ""]?.[1] ?? (kept?.tool ? `Use ${kept.tool}` : kindNames[kind]);
}

const gapReasons = {
  cut: "It was cut to fit.",
  removed: "Invisible or direction-changing characters were removed from it.",
  not_shown: "Some of its input isn't shown.",
  unknown_field: "It has an input that may change what it does, and that this card can't show.",
  capped: "This workspace limits computers to sending summaries.",
};

export function whyIncomplete({ gaps, detail }: Call): { reasons: string; fullWouldHelp: boolean } {
  const all = gaps ?? [];
  return {
    reasons: all.map((gap) => gapReasons[gap]).join(" "),
    fullWouldHelp: detail !== "full" && !all.includes("capped") && (all.includes("cut") || all.includes("not_shown")),
  };
}

export function offerLabel({ kind, scope, label }: Offer, tool = "such"): string {
  if (label) return label;
  if (kind === "tool") return `Allow all ${tool} calls ${scope === "session" ? "this session" : "in this project"}`;
  return scope === "session" ? "Allow for this session" : "Always in this project";
}

function verdict(request: Request): string {
  const { kind, answer } = request;
  if (!answer) return "";
  const lasting = { once: "", session: " for this session", project: " always in this project" }[
    answer.scope ?? "once"
  ];
  const allowed = kind === "plan" ? "Approved" : `Allowed${lasting}`;
  const denied = kind === "question" ? "Declined" : kindOf(request) === "plan" ? "Sent back" : "Denied";
  const done = { allow: allowed, deny: denied, answer: "Answered" }[answer.decision];
  return `${done} by ${answer.by}${answer.via === "key" ? " with a key" : ""}`;
}

const endings: Record<NonNullable<Request["why"]>, (agent: string) => string> = {
  terminal: () => "Answered in the terminal.",
  terminal_allowed: () => "Allowed in the terminal.",
  terminal_denied: () => "Denied in the terminal.",
  turn_ended: (agent) => `${agent} moved on: the turn ended.`,
  spawner: () => "Answered by the agent that started the worker.",
  withdrawn: () => "The script stopped waiting.",
  agent_gone: (agent) => `${agent} has ended.`,
  handed_over: () =>
    "Handed over to the terminal, which can't show this prompt while Beckon waits. Away keeps such prompts here.",
  chats_off: () => "Closed when Agent chats was switched off.",
  computer_off: () => "Closed when this computer stopped allowing answers.",
  not_entitled: () => "Closed, because the person who answered had lost the right to.",
  hook_refused: () => "Closed, because the computer's own checks refused the answer.",
};

export interface Outcome {
  /** `lost` is an answer given here that didn't count, which its giver mustn't overlook. */
  tone: "sending" | "allowed" | "denied" | "unanswered" | "lost";
  text: string;
}

/** What became of a request. It says that an answer reached the agent only once the agent has confirmed that. */
export function outcome(request: Request): Outcome {
  const { state, why, agent, answer, kind } = request;
  if (state === "answered")
    return { tone: "sending", text: `${verdict(request)}. Waiting for ${agent} to collect it…` };
  if (state === "delivered") {
    return {
      tone: answer?.decision === "deny" ? "denied" : "allowed",
      text: `${verdict(request)}. Delivered to ${agent}.`,
    };
  }
  const expired = request.kept?.script ? "Expired." : "Expired, and left to the terminal.";
  const ending = state === "expired" ? expired : why && why in endings ? endings[why](agent) : `${agent} moved on.`;
  if (answer) return { tone: "lost", text: `${ending} The answer ${answer.by} gave here didn't count.` };
  const inTerminal = why?.startsWith("terminal") || why === "handed_over" || why === "spawner";
  return { tone: "unanswered", text: kind === "question" && !inTerminal ? `Not answered. ${ending}` : ending };
}

/**
 * Where a permission request stands among those that its agent has open at once. One answered meanwhile still
 * counts, so that the others keep their numbers.
 */
export function placeAmong(request: Request, all: Request[]): { at: number; of: number } {
  const same = all.filter((other) => other.agent_id === request.agent_id && other.kind === "permission");
  const since = Math.min(...same.filter(({ state }) => state === "open").map((open) => Date.parse(open.created_at)));
  const batch = same.filter(({ state, answer }) => state === "open" || Date.parse(answer?.at ?? "") > since);
  return { at: batch.findIndex(({ id }) => id === request.id) + 1, of: batch.length };
}
