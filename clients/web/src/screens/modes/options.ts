import { workspace } from "../../store/session";
import { type Mode, modeNames } from "./names";

const abouts: Record<Mode, string> = {
  agent: "The agent's own settings decide. Beckon adds no prompt.",
  plan: "It changes nothing until you approve a plan, and then asks.",
  ask: "Edits, commands, fetches and connected apps all ask.",
  edits: "Edits inside the project and web searches run. The rest asks.",
  bypass: "Everything runs, except questions, guardrails, schedules and changes to its own settings.",
};

const looseness: Record<Mode, number> = { plan: -1, agent: 0, ask: 0, edits: 1, bypass: 2 };

/** Whether going to a mode takes the agent's runner. The server decides; this only greys out what it would refuse. */
export const loosens = (from: Mode, to: Mode) => to !== from && (to === "agent" || looseness[to] > looseness[from]);

/** The modes that the workspace allows. */
export const modeOptions = () =>
  (Object.keys(abouts) as Mode[])
    .filter((mode) => looseness[mode] <= looseness[workspace.value?.max_mode ?? "bypass"])
    .map((value) => ({ value, label: modeNames[value], about: abouts[value] }));
