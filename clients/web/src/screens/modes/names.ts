import type { Agent } from "../../api/types";

export type Mode = NonNullable<Agent["mode"]>;

export const modeNames: Record<Mode, string> = {
  agent: "Own settings",
  plan: "Plan first",
  ask: "Ask each time",
  edits: "Auto-accept edits",
  bypass: "Bypass all",
};

/** How a mode reaches the agent, if it does. `mode_answers` is one whose prompts Beckon can answer, but not add to. */
export const modeAbility = (agent: Agent | undefined) =>
  (["modes", "modes_on_restart", "mode_answers"] as const).find((ability) => agent?.abilities?.includes(ability));

/** Whether Beckon adds the prompts that the agent's mode calls for. */
export const isEnforced = ({ mode, abilities, remote, refusal }: Agent) =>
  mode !== "agent" && !!abilities?.includes("modes") && remote !== "off" && refusal?.code !== "chats_off";

/** Whether the terminal lets calls run that the mode's name would have someone expect a card for. */
export const isLooserByItself = (agent: Agent) =>
  ["edits", "auto", "bypass"].includes(agent.own_mode ?? "") && !isEnforced(agent);
