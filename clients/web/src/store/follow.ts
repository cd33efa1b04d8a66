/** Keeps the store true to the server. Pushes make it quick, and a read after each subscription makes it right. */
import { batch, computed, effect, untracked } from "@preact/signals";
import { now, serverNow, setServerTime } from "../api/clock";
import type { Frame, Watch } from "../api/types";
import { agents } from "./agents";
import { chat, isReadable, shownAgentId } from "./chat";
import { listen, visible } from "./device";
import { filter } from "./filter";
import { listPlace } from "./layout";
import { poll } from "./poll";
import { reportPresence } from "./presence";
import { ignoreProblem } from "./read";
import { expireRequests, readOpenRequests, readRequest, requests, takeRequests } from "./requests";
import { apiPath, refreshMe } from "./session";
import { Subscription } from "./socket";
import { loaded, loadProblem, readEverything, readShownAgent, reconnecting, refresh } from "./sync";

/** Longer than a hidden tab's timers are ever held back, so the device slept. */
const ASLEEP_MS = 90_000;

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

/** What is on screen. The server sends the person's own agents, and what needs them, whatever this says. */
const onScreen = computed((): Watch => {
  if (!visible.value) return {};
  const agent = shownAgentId.value;
  const { runner, project } = filter.value;
  if (!listPlace.value || runner === "mine") return { agent };
  return project ? { agent, projects: [project] } : { agent, everyone: true };
});

function subscribe(): () => void {
  let listRead = "";
  let drops = 0;
  const subscription = new Subscription(apiPath("/socket"), {
    onFrame: takeFrame,
    onDown(refused) {
      if (refused) refreshMe().catch(ignoreProblem);
      drops++;
      reconnecting.value = true;
    },
    async onSubscribed(fresh) {
      const { agent, everyone, projects } = onScreen.peek();
      const list = everyone ? "everyone" : (projects?.join() ?? "");
      const widened = list !== "" && list !== listRead && listRead !== "everyone";
      const dropsBefore = drops;
      listRead = list;
      if (reconnecting.peek()) await refresh();
      else if (fresh || widened) await readEverything();
      else if (agent) await readShownAgent();
      if (drops === dropsBefore) reconnecting.value = false;
    },
  });
  /** After a sleep or a change of network, the socket may be dead and not know it. */
  function startAfresh() {
    drops++;
    reconnecting.value = true;
    subscription.connect();
    if (visible.peek()) readEverything();
  }
  let tickedAt = Date.now();
  const stops = [
    onScreen.subscribe((watch) => subscription.watch(watch)),
    now.subscribe((time) => {
      const slept = Date.now() - tickedAt > ASLEEP_MS;
      tickedAt = Date.now();
      expireRequests(time);
      if (slept) startAfresh();
      else poll();
    }),
    listen(["online", "offline"], startAfresh),
    listen(["visibilitychange"], () => {
      if (document.hidden) return;
      if (reconnecting.peek()) startAfresh();
      else readOpenRequests().catch(ignoreProblem);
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
