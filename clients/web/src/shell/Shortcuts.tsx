import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { lazy } from "../router/lazy";
import { navigate } from "../router/location";
import { shownAgentId } from "../store/chat";
import { listen } from "../store/device";
import { listedAgents } from "../store/filter";
import { expanded } from "../store/layout";
import { waitingByAgent } from "../store/requests";
import { appPath } from "../store/session";
import { recall } from "../store/storage";

const KeysDialog = lazy(() => import("./KeysDialog"));
const showingKeys = signal(false);

export const showKeys = () => KeysDialog.load().then(() => (showingKeys.value = true));

/** They can be switched off, since speech input and some screen readers type them by accident. */
export const plainKeys = signal(recall<boolean>("plain-keys") ?? true);

/** The item `by` places on from the shown agent's, going round at the ends. */
function step<T>(items: T[], agentOf: (item: T) => string | undefined, by: 1 | -1): T | undefined {
  const at = items.findIndex((item) => agentOf(item) === shownAgentId.value);
  return items.at(at < 0 && by < 0 ? -1 : (at + by) % items.length);
}

function nextWaiting() {
  const request = step([...waitingByAgent.value.values()], (open) => open[0]?.agent_id, 1)?.[0];
  if (request) navigate(appPath(`/requests/${request.id}`));
}

function nextAgent(by: 1 | -1) {
  const agent = step(listedAgents.value, ({ id }) => id, by);
  if (agent) navigate(appPath(`/agents/${agent.id}`));
}

const focus = (id: string) => document.getElementById(id)?.focus();

/** No key answers a request: that takes the card's own button. */
export const shortcuts = [
  { key: "n", chord: "a", does: "Next waiting agent", run: nextWaiting },
  { key: "i", chord: "x", does: "Inbox", run: () => navigate(appPath("/inbox")) },
  { key: "j", does: "Next agent", run: () => nextAgent(1) },
  { key: "k", does: "Previous agent", run: () => nextAgent(-1) },
  { key: "/", does: "Find an agent", run: () => focus("find") },
  { key: "m", does: "Write a message", run: () => focus("message") },
  {
    key: "e",
    does: "Expand or shrink the chat",
    run: () => (expanded.value = !expanded.value && !!shownAgentId.value),
  },
  { key: "?", does: "This list", run: showKeys },
];

function onKey(event: KeyboardEvent) {
  if (event.isComposing || event.altKey || document.querySelector("dialog[open]")) return;
  const target = event.target as HTMLElement;
  const typing = target.matches?.("textarea, select, input:not([type=radio], [type=checkbox])");
  if (event.key === "Escape") {
    if (expanded.value) expanded.value = false;
    else if (typing) target.closest<HTMLElement>("[tabindex='-1']")?.focus();
    return;
  }
  const shortcut = shortcuts.find(({ key, chord }) =>
    event.ctrlKey || event.metaKey
      ? event.shiftKey && event.key.toLowerCase() === chord
      : plainKeys.value && !typing && event.key === key,
  );
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

export function Shortcuts() {
  useEffect(() => listen(["keydown"], (event) => onKey(event as KeyboardEvent)), []);
  return showingKeys.value ? <KeysDialog onClose={() => (showingKeys.value = false)} /> : null;
}
