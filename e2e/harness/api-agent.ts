import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Api, Json } from "./api.ts";

export interface Identity {
  kind: string;
  session: string;
  life: string;
  project: { key: string; name: string };
  branch: string;
  computer?: { id: string; os: string; detail: "summary" | "full" };
  remote: "off" | "own" | "team";
  abilities: string[];
  own_mode?: string;
}

/** An agent that speaks the ingest API itself, for tests of the app that need no real program. */
export class ApiAgent {
  id = "";
  name = "";
  /** Its address in the app. */
  path = "";
  #seq = 0;

  private constructor(
    readonly ingest: Api,
    readonly identity: Identity,
  ) {}

  static async start(ingest: Api, workspacePath: string, identity: Partial<Identity>) {
    const agent = new ApiAgent(ingest, {
      kind: "claude-code",
      session: randomUUID(),
      life: randomUUID(),
      project: { key: "storefront", name: "storefront" },
      branch: "main",
      computer: { id: "laptop", os: "darwin", detail: "full" },
      remote: "own",
      abilities: ["requests", "messages", "stop"],
      ...identity,
    });
    const standing = await agent.setState("working");
    agent.id = standing.agent_id;
    agent.name = standing.name;
    agent.path = `${workspacePath}/agents/${agent.id}`;
    return agent;
  }

  /** Sends up to 20 events, which it numbers. */
  report = (...events: object[]) =>
    this.#post("/report", { events: events.map((event) => ({ seq: ++this.#seq, ...event })) });

  setState = (state: "working" | "idle" | "error") => this.report({ type: "state", state });

  /** Ends the turn with a final message. */
  reply = (text: string) => this.report({ type: "reply", text }, { type: "state", state: "idle" });

  end = () => this.report({ type: "end" });

  /** Raises a request and returns its id. */
  async ask(call: object, fields: object = {}) {
    const id = randomUUID();
    await this.#post("/requests", { id, seq: ++this.#seq, call: { detail: "full", ...call }, ...fields });
    return id;
  }

  askToRun = (command: string, call: object = {}) =>
    this.ask({ kind: "permission", tool: "Bash", action: "run", summary: command, ...call });

  collect = (id: string) => this.#post(`/requests/${id}/collect`);

  /** Waits for the request's answer, confirms it as a hook would, and returns it. */
  async answerTo(id: string): Promise<Json> {
    await expect.poll(() => this.collect(id)).toMatchObject({ state: "answered" });
    const { answer } = await this.collect(id);
    await this.report({ type: "outcome", request: id, outcome: "delivered" }, { type: "state", state: "working" });
    return answer;
  }

  /** Takes and confirms the messages and Stops that are waiting now. */
  async takeMessages(): Promise<Json[]> {
    const { items } = await this.#post("/messages/claim");
    await this.report(...items.map((item: Json) => ({ type: "receipt", message: item.id, receipt: "delivered" })));
    return items;
  }

  #post(path: string, fields: object = {}) {
    return this.ingest.post(path, { agent: this.identity, ...fields });
  }
}
