import type { Schemas } from "../api/types";

export type Role = Schemas["Member"]["role"];

export const roles: Record<Role, { label: string; about: string }> = {
  owner: { label: "Owner", about: "Answers in every project, and runs the workspace's settings and members." },
  approver: { label: "Approver", about: "Answers teammates' agents, where the project and the computer allow it." },
  developer: { label: "Developer", about: "Answers only the agents that they run." },
  viewer: { label: "Viewer", about: "Sees agents and their states, and answers nothing." },
};
