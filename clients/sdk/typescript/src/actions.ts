import { randomUUID } from "node:crypto";
import { type Cancel, Connection, type ConnectionOptions, persist } from "./connection.js";
import { ApiError } from "./errors.js";
import type { AgentInfo, Answer, Entry, Picks, RequestInfo } from "./wire.js";

/** Answers and messages agents as a member, under the same gates as in the app. */
export class Actions {
  readonly #connection: Connection;

  constructor(options: ConnectionOptions = {}) {
    this.#connection = new Connection(options, "BECKON_ACTIONS_KEY");
  }

  /** Lists the open agents. */
  agents(cancel?: Cancel): Promise<AgentInfo[]> {
    return this.#list("/agents", cancel);
  }

  /** Finds an open agent by its id, or by its name in any letter case. */
  async agent(nameOrId: string, cancel?: Cancel): Promise<AgentInfo> {
    const agents = await this.agents(cancel);
    const found =
      agents.find(({ id }) => id === nameOrId) ??
      agents.find(({ name }) => name.toLowerCase() === nameOrId.toLowerCase());
    if (!found) throw new ApiError(404, "not_found", `No open agent has the name or id "${nameOrId}".`);
    return found;
  }

  /** Lists the open requests that the member may read. */
  requests(cancel?: Cancel): Promise<RequestInfo[]> {
    return this.#list("/requests", cancel);
  }

  /** Reads one request, in any state. */
  request(id: string, cancel?: Cancel): Promise<RequestInfo> {
    return this.#call(`/requests/${encodeURIComponent(id)}`, undefined, cancel);
  }

  /** Allows a permission once, or passes a guardrail. Only the app approves a plan. */
  allow(id: string, cancel?: Cancel): Promise<RequestInfo> {
    return this.respond(id, { decision: "allow" }, cancel);
  }

  /** Refuses any request. The feedback reaches the agent. */
  deny(id: string, feedback?: string, cancel?: Cancel): Promise<RequestInfo> {
    return this.respond(id, { decision: "deny", feedback }, cancel);
  }

  /** Answers a question request, with one entry for each of its questions. */
  answer(id: string, answers: Picks[], cancel?: Cancel): Promise<RequestInfo> {
    return this.respond(id, { decision: "answer", answers }, cancel);
  }

  /** Gives any answer, such as one that lasts. */
  respond(id: string, answer: Answer, cancel?: Cancel): Promise<RequestInfo> {
    const body = { ...answer, id: answer.id ?? randomUUID() };
    return this.#call(`/requests/${encodeURIComponent(id)}/answer`, body, cancel);
  }

  /** Queues a message for the agent with this id. */
  say(agentId: string, text: string, cancel?: Cancel): Promise<Entry> {
    return this.#call(`/agents/${encodeURIComponent(agentId)}/messages`, { nonce: randomUUID(), text }, cancel);
  }

  #call<T>(path: string, body: object | undefined, { signal }: Cancel = {}): Promise<T> {
    const { workspaceId, patienceMs } = this.#connection;
    return persist(patienceMs, signal, (signal) =>
      this.#connection.call<T>(`/v1/workspaces/${workspaceId}${path}`, body, signal),
    );
  }

  async #list<T>(path: string, cancel?: Cancel): Promise<T[]> {
    const items: T[] = [];
    for (let query = ""; ; ) {
      const page = await this.#call<{ items: T[]; next: string | null }>(path + query, undefined, cancel);
      items.push(...page.items);
      if (page.next === null) return items;
      query = `?cursor=${encodeURIComponent(page.next)}`;
    }
  }
}
