import { computed } from "@preact/signals";
import { api, asProblem } from "../api/client";
import { serverNow } from "../api/clock";
import type { Answer, Request } from "../api/types";
import { Collection } from "./collection";
import { ignoreProblem, read } from "./read";
import { apiPath } from "./session";

/** Whether the agent still waits on Beckon. */
export const isPending = (request: Request) => request.state === "open" || request.state === "answered";

/** A device whose clock had jumped ahead took it for expired. */
const expiredEarly = (request: Request) => request.state === "expired" && Date.parse(request.deadline) > serverNow();

export const requests = new Collection<Request>(
  (held, next) => isPending(held) || !isPending(next) || expiredEarly(held),
);

export const oldestFirst = (a: Request, b: Request) =>
  Date.parse(a.created_at) - Date.parse(b.created_at) || a.id.localeCompare(b.id);

export const openRequests = computed(() =>
  requests
    .all()
    .filter((request) => request.state === "open")
    .sort(oldestFirst),
);

/** What needs this person: the open requests that they may answer. */
export const waiting = computed(() => openRequests.value.filter((request) => !request.refusal));

export const waitingByAgent = computed(() => groupBy(waiting.value, (request) => request.agent_id));

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export async function readRequest(id: string) {
  try {
    requests.put(await read(api.get<Request>, `/requests/${id}`));
  } catch (error) {
    if (!asProblem(error).passing) requests.drop((request) => request.id === id);
    throw error;
  }
}

/** Takes requests from a frame or a list. Either leaves out a call that it has no room for, which is then read apart. */
export function takeRequests(items: Request[]): boolean {
  const lacksCall = (request: Request) => request.state === "open" && !request.call;
  for (const { id } of items.filter(lacksCall))
    if (!requests.items.peek().has(id)) readRequest(id).catch(ignoreProblem);
  return requests.put(...items.filter((request) => !lacksCall(request)));
}

/** Reads the open requests and what became of the others that were pending. Resolves to whether a push was missed. */
export async function readOpenRequests(): Promise<boolean> {
  const silent = requests.watchSilence();
  const news = takeRequests(await read(api.all<Request>, "/requests?state=open&limit=500"));
  const unlisted = requests.all().filter((request) => isPending(request) && silent(request));
  await Promise.all(unlisted.map(({ id }) => readRequest(id).catch(ignoreProblem)));
  return news || unlisted.some(({ state }) => state === "open");
}

/** Closes what is past its deadline without waiting for a push: the server would refuse an answer anyway. */
export function expireRequests(now: number) {
  for (const request of openRequests.peek()) {
    if (Date.parse(request.deadline) > now) continue;
    requests.put({ ...request, state: "expired", summary: "", call: undefined });
    readRequest(request.id).catch(ignoreProblem);
  }
}

/** How far back the Inbox goes. */
export const isRecent = (request: Request) => serverNow() - Date.parse(request.created_at) < 24 * 60 * 60_000;

/** Keeps a tab that is open for weeks from growing. */
export const dropOldRequests = (shownAgentId: string | undefined) =>
  requests.drop((request) => !isRecent(request) && request.agent_id !== shownAgentId);

async function act(id: string, verb: string, body?: Answer) {
  try {
    requests.put(await api.post<Request>(apiPath(`/requests/${id}/${verb}`), body));
  } catch (error) {
    // Whatever refused it, the card on screen was out of date.
    if (!asProblem(error).passing) await readRequest(id).catch(ignoreProblem);
    throw error;
  }
}

export const answerRequest = (id: string, answer: Answer) => act(id, "answer", answer);

export const askAgain = (id: string) => act(id, "ask-again");
