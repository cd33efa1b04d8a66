import type { Schemas } from "../../../api/types";

export type Key = Schemas["Key"];

export const kinds: Record<Key["kind"], { label: string; about: string; use: string }> = {
  report: {
    label: "Report key",
    about:
      "Lets a computer or program report agents and collect answers to its own requests. It can't answer, message or read a chat.",
    use: "Set it as BECKON_KEY where the agents run.",
  },
  actions: {
    label: "Actions key",
    about:
      "Lets a script answer and message in your name. It can't change settings, roles or keys. Keep it away from agents.",
    use: "Set it as BECKON_ACTIONS_KEY for your script.",
  },
  admin: {
    label: "Admin key",
    about: "Lets an owner's script add and remove members and issue their report keys, and nothing else.",
    use: "Your script sends it as a bearer token.",
  },
};
