import { computed, signal } from "@preact/signals";
import type { Agent, Request } from "../api/types";
import { kindOf } from "../text/kinds";
import { isMine, openAgents } from "./agents";
import { groupBy, waitingByAgent } from "./requests";

export const statusNames = {
  permission: "Needs approval",
  question: "Question open",
  plan: "Plan ready",
  draft: "Draft ready",
  guardrail: "Paused by a guardrail",
  port: "Needs a port",
  secret: "Needs a secret",
  needs_you: "Waiting",
  working: "Working",
  idle: "Idle",
  error: "Error",
  offline: "Offline",
  ended: "Ended",
};

export type Status = keyof typeof statusNames;

/** An agent's state, or the reason why it waits. An open request outranks the state, which may be a push behind. */
export const statusOf = (agent: Agent, open?: Request): Status =>
  open ? kindOf(open) : agent.state === "needs_you" ? (agent.reason ?? "needs_you") : agent.state;

export interface Filter {
  text: string;
  /** A status, or "yours" for whatever this person may answer now. */
  status: Status | "yours" | "";
  project: string;
  /** A member's id, or "mine": the person's own agents, those shared with them and those that need them. */
  runner: string;
}

export const noFilter: Filter = { text: "", status: "", project: "", runner: "" };

export const filter = signal(noFilter);

/** Beyond this many agents, the list starts with the person's own. */
const CROWD = 25;

export function resetFilter() {
  const all = openAgents.peek();
  filter.value = all.length > CROWD && all.some(isMine) ? { ...noFilter, runner: "mine" } : noFilter;
}

export function matches(agent: Agent, open: Request | undefined, mine: boolean, by: Filter): boolean {
  const status = statusOf(agent, open);
  const words = by.text.trim().toLowerCase();
  const hasStatus = by.status === "yours" ? !!open : ["", status, open ? "needs_you" : agent.state].includes(by.status);
  return (
    hasStatus &&
    (!by.project || agent.project_id === by.project) &&
    (by.runner === "mine" ? mine || !!open : !by.runner || agent.runner_id === by.runner) &&
    (!words || [agent.name, agent.project, agent.branch, agent.runner].join("\n").toLowerCase().includes(words))
  );
}

export const alphabetically = new Intl.Collator(undefined, { numeric: true }).compare;

/** By name and never by state, so that a row stays where the person's finger is heading. */
const sorted = computed(() =>
  openAgents.value.toSorted(
    (a, b) =>
      (a.project_id === b.project_id ? 0 : alphabetically(a.project + a.project_id, b.project + b.project_id)) ||
      alphabetically(a.name, b.name),
  ),
);

export const listedAgents = computed(() =>
  sorted.value.filter((agent) => matches(agent, waitingByAgent.value.get(agent.id)?.[0], isMine(agent), filter.value)),
);

export const listedProjects = computed(() => groupBy(listedAgents.value, (agent) => agent.project_id));
