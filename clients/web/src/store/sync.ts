/**
 * Keeps the store true to the server. Pushes make it quick and reads make it right: a push can be lost without a
 * sign, so everything is read again after each subscription, on waking, and now and then.
 */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { api, asProblem, type Problem } from "../api/client";
import { now, serverNow, setServerTime } from "../api/clock";
import type { Agent, Frame, Watch } from "../api/types";
import { agents, readAgents } from "./agents";
import { chat, isReadable, shownAgentId } from "./chat";
import { listen, visible } from "./device";
import { filter, resetFilter } from "./filter";
import { listPlace } from "./layout";
import { inUse, reportPresence } from "./presence";
import { ignoreProblem, read } from "./read";
import { expireRequests, readOpenRequests, readRequest, requests, takeRequests, waiting } from "./requests";
import { apiPath, refreshMe } from "./session";
import { Subscription } from "./socket";

/** Whether the workspace's agents and requests have been read once. */
export const loaded = signal(false);
export const loadProblem = signal<Problem | undefined>(undefined);

/** The socket is down, or back but not yet caught up. */
export const reconnecting = signal(false);

/** Rises when rights or settings have changed, or pushes may have been missed. */
export const refreshes = signal(0);

const FULL_READ_MS = 5 * 60_000;
/** Longer than a hidden tab's timers are ever held back, so the device slept. */
const ASLEEP_MS = 90_000;
const HIDDEN_LONG_MS = 20_000;

let fullReadAt = 0;
let readAt = 0;

export const readAgent = async (id: string) => agents.put(await read(api.get<Agent>, `/agents/${id}`));

async function readShownAgent() {
  const id = shownAgentId.peek();
  if (id) await Promise.all([readAgent(id).catch(ignoreProblem), chat.peek()?.readNewest()]);
}

export async function readEverything() {
  readAt = fullReadAt = Date.now();
  try {
    await Promise.all([readAgents(shownAgentId.peek()), readOpenRequests(), loaded.peek() && readShownAgent()]);
    batch(() => {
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

/** Reads the person's rights too, and tells the pages that load for themselves to do so again. */
export async function refresh() {
  refreshes.value++;
  await Promise.all([refreshMe().catch(ignoreProblem), readEverything()]);
}

function takeFrame({ type, partial, agent, request, entry, todos, now: sent }: Frame) {
  // A frame may have been held up, so it can only show that the clock is behind.
  if (sent && Date.parse(sent) > serverNow()) setServerTime(Date.parse(sent));
  if (type === "refresh") refresh();
  else if (agent) agents.put(agent);
  else if (request && partial) readRequest(request.id).catch(ignoreProblem);
  else if (request) takeRequests([request]);
  else if (partial) chat.peek()?.readNewest();
  else if (entry) chat.peek()?.take(entry);
  else if (todos) chat.peek()?.takeTodos(todos);
}

/** The other people's agents that are on screen. The server sends the person's own whatever this says. */
const listWatch = computed((): Watch => {
  const { runner, project } = filter.value;
  if (!visible.value || !listPlace.value || runner === "mine") return {};
  return project ? { projects: [project] } : { everyone: true };
});

/** How long to trust the pushes: the more that hangs on one, the sooner a lost one is made good. */
function patience(): number {
  const justAnswered = requests
    .all()
    .some(({ state, answer }) => state === "answered" && serverNow() - Date.parse(answer?.at ?? "") < 60_000);
  if (!visible.peek()) return FULL_READ_MS;
  if (justAnswered) return 3000;
  if (reconnecting.peek() || loadProblem.peek()) return 10_000;
  return inUse() || waiting.peek().length > 0 ? 40_000 : FULL_READ_MS;
}

async function poll() {
  if (Date.now() - readAt < patience()) return;
  if (Date.now() - fullReadAt >= FULL_READ_MS || reconnecting.peek() || loadProblem.peek()) return readEverything();
  readAt = Date.now();
  const [missed] = await Promise.all([readOpenRequests().catch(ignoreProblem), readShownAgent()]);
  if (missed) await readEverything();
}

function subscribe(): () => void {
  let listRead = "";
  let drops = 0;
  const subscription = new Subscription(apiPath("/socket"), {
    onFrame: takeFrame,
    onDown() {
      drops++;
      reconnecting.value = true;
    },
    async onSubscribed(fresh) {
      const [list, dropsBefore] = [JSON.stringify(listWatch.peek()), drops];
      const widened = list !== listRead && list !== "{}";
      listRead = list;
      if (reconnecting.peek()) await refresh();
      else await (fresh || widened ? readEverything() : readShownAgent());
      if (drops === dropsBefore) reconnecting.value = false;
    },
  });
  /** After a sleep the socket may be dead and not know it. */
  function startAfresh() {
    reconnecting.value = true;
    subscription.connect();
    readEverything();
  }
  let tickedAt = Date.now();
  let hiddenAt = Date.now();
  const stops = [
    effect(() => subscription.watch({ ...listWatch.value, agent: shownAgentId.value })),
    now.subscribe((time) => {
      const slept = Date.now() - tickedAt > ASLEEP_MS;
      tickedAt = Date.now();
      expireRequests(time);
      if (slept) startAfresh();
      else poll();
    }),
    listen(["online", "offline"], startAfresh),
    listen(["visibilitychange"], () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (reconnecting.peek() || Date.now() - hiddenAt > HIDDEN_LONG_MS) startAfresh();
    }),
  ];
  subscription.connect();
  return () => {
    subscription.close();
    for (const stop of stops) stop();
  };
}

/** What the server has erased, or no longer lets this person read, leaves the page too. */
function dropUnreadable() {
  const known = agents.items.value;
  untracked(() => {
    const erased = requests.all().filter(({ kept, agent_id }) => kept && !isReadable(known.get(agent_id)));
    requests.put(...erased.map((request) => ({ ...request, kept: undefined })));
  });
}

/** Follows the workspace in the address bar, until the returned function is called. */
export function followWorkspace(): () => void {
  readEverything();
  const stops = [subscribe(), reportPresence(), chat.subscribe((shown) => shown?.readNewest()), effect(dropUnreadable)];
  return () => {
    for (const stop of stops) stop();
    batch(() => {
      loaded.value = reconnecting.value = false;
      loadProblem.value = undefined;
      agents.drop();
      requests.drop();
    });
  };
}
