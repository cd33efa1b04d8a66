import { batch, computed } from "@preact/signals";
import { api } from "../api/client";
import type { Agent, Schemas } from "../api/types";
import { Collection } from "./collection";
import { read } from "./read";
import { apiPath, workspace } from "./session";
import { recall, remember, storageVersion } from "./storage";

/** Ended agents stay in it, so that a late push can't revive one. */
export const agents = new Collection<Agent>((held) => held.state !== "ended");

export const openAgents = computed(() => agents.all().filter((agent) => agent.state !== "ended"));

/** Reads the open agents. One that is on screen is left to the chat's own read, which finds ended ones too. */
export async function readAgents(onScreen: string | undefined) {
  const silent = agents.watchSilence();
  const items = await read(api.all<Agent>, "/agents?limit=500");
  batch(() => {
    agents.put(...items);
    agents.drop((agent) => silent(agent) && agent.state !== "ended" && agent.id !== onScreen);
  });
}

export async function changeAgent(id: string, change: Schemas["AgentChange"]) {
  agents.put(await api.patch<Agent>(apiPath(`/agents/${id}`), change));
}

/** Whether this person runs the agent, or its runner has shared it with them. */
export function isMine(agent: Agent): boolean {
  const member = workspace.value?.member_id ?? "";
  return agent.runner_id === member || !!agent.collaborators?.includes(member);
}

export function isUnread(agent: Agent): boolean {
  if (!agent.replied_at || !agent.may_read || !isMine(agent)) return false;
  storageVersion.value;
  return recall(`read:${agent.id}`) !== agent.replied_at;
}

export function markRead(agent: Agent) {
  if (!isUnread(agent)) return;
  remember(`read:${agent.id}`, agent.replied_at);
  storageVersion.value++;
}
