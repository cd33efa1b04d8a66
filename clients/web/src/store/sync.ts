import { batch, signal } from "@preact/signals";
import { api, asProblem, type Problem } from "../api/client";
import type { Agent } from "../api/types";
import { route } from "../router/location";
import { agents, readAgents } from "./agents";
import { chat, shownAgentId } from "./chat";
import { resetFilter } from "./filter";
import { ignoreProblem, read } from "./read";
import { dropOldRequests, readOpenRequests, readRequest } from "./requests";
import { refreshMe } from "./session";

/** Whether the workspace's agents and requests have been read once. */
export const loaded = signal(false);
export const loadProblem = signal<Problem | undefined>(undefined);

/** The socket is down, or back but not yet caught up. */
export const reconnecting = signal(false);

/** Rises when rights or settings have changed, or pushes may have been missed. */
export const refreshes = signal(0);

/** Rises when screens should read again the closed requests that they show. */
export const pastReads = signal(0);

/** When the last reads began, by this device's clock. */
export const readAt = { requests: 0, everything: 0, past: Date.now() };

export const readAgent = async (id: string) => agents.put(await read(api.get<Agent>, `/agents/${id}`));

export async function readShownAgent() {
  const id = shownAgentId.peek();
  if (id) await Promise.all([readAgent(id).catch(ignoreProblem), chat.peek()?.readNewest()]);
}

export async function readEverything() {
  readAt.requests = readAt.everything = Date.now();
  try {
    await Promise.all([readAgents(shownAgentId.peek()), readOpenRequests(), readShownAgent()]);
    batch(() => {
      dropOldRequests(shownAgentId.peek());
      if (!loaded.peek()) resetFilter();
      loaded.value = true;
      loadProblem.value = undefined;
    });
  } catch (error) {
    const problem = asProblem(error);
    if (problem.code !== "superseded") loadProblem.value = problem;
    // The person may have been removed from the workspace.
    if (!problem.passing) await refreshMe().catch(ignoreProblem);
  }
}

/** An outcome is corrected if the terminal had won, so what has closed can still change. Only what is on screen is read. */
export async function readPast() {
  readAt.past = Date.now();
  pastReads.value++;
  const at = route.peek();
  await Promise.all([chat.peek()?.readHeld(), at.screen === "request" && readRequest(at.id)]).catch(ignoreProblem);
}

/** Reads the person's rights too, and tells the pages that load for themselves to do so again. */
export async function refresh() {
  refreshes.value++;
  await Promise.all([refreshMe().catch(ignoreProblem), readEverything()]);
}
