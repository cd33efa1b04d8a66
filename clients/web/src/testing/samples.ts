import type { Agent, Entry, Request } from "../api/types";

/** A moment this many seconds into the tests' day. */
export const at = (seconds: number) => new Date(Date.UTC(2030, 0, 1, 0, 0, seconds)).toISOString();

const place = { version: 1, project_id: "shop", project: "shop" };

export const agent = (fields: Partial<Agent> = {}): Agent => ({
  ...place,
  id: "ada",
  name: "Ada",
  kind: "claude-code",
  state: "working",
  runner_id: "maya",
  runner: "Maya",
  may_read: true,
  ...fields,
});

export const request = (fields: Partial<Request> = {}): Request => ({
  ...place,
  id: "r1",
  agent_id: "ada",
  agent: "Ada",
  kind: "permission",
  state: "open",
  complete: true,
  created_at: at(0),
  deadline: at(3600),
  summary: "ls",
  call: { kind: "permission", tool: "Bash", action: "run", summary: "ls" },
  own: true,
  ...fields,
});

export const given = (decision: "allow" | "deny" | "answer", seconds = 5) =>
  ({ decision, by: "Noor", by_id: "noor", via: "app", at: at(seconds) }) as const;

export const entry = (n: number, fields: Partial<Entry> = {}): Entry => ({
  id: `e${n}`,
  version: 1,
  agent_id: "ada",
  life: "life",
  n,
  kind: "reply",
  at: at(n),
  ...fields,
});
