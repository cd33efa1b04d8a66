import { expect } from "@playwright/test";
import { Api, type Json } from "./api.ts";
import { ApiAgent, type Identity } from "./api-agent.ts";
import { freshEmail, Person } from "./people.ts";

/** A workspace as one of its members sees it. */
export class Workspace {
  /** The routes under /v1/workspaces/{id}. */
  readonly api: Api;
  /** Its address in the app. */
  readonly path: string;
  #reportKey?: Promise<string>;

  constructor(
    readonly id: string,
    readonly person: Person,
  ) {
    this.api = person.api.under(`/v1/workspaces/${id}`);
    this.path = `/w/${id}`;
  }

  static async create(owner: Person, { name = "Acme", agentChats = true } = {}) {
    const workspace = new Workspace((await owner.api.post("/v1/workspaces", { name })).id, owner);
    if (agentChats) await workspace.api.patch("", { agent_chats: true });
    return workspace;
  }

  /** Invites someone, signs them in, and returns the workspace as they see it. */
  async join(name: string, role: "owner" | "approver" | "developer" | "viewer", email = freshEmail(name)) {
    await this.api.post("/members", { email, role });
    return new Workspace(this.id, await Person.signIn(this.person.server, name, email));
  }

  reportKey() {
    this.#reportKey ??= this.api.post("/keys", { name: "Laptop", kind: "report" }).then((key) => key.secret as string);
    return this.#reportKey;
  }

  /** Starts an agent that this member runs, in the state working. */
  async startAgent(identity: Partial<Identity> = {}) {
    const headers = { Authorization: `Bearer ${await this.reportKey()}` };
    const ingest = new Api(this.person.http, `${this.person.server.url}/v1/ingest`, headers);
    return ApiAgent.start(ingest, this.path, identity);
  }

  /** Waits until there is exactly one open agent, with those fields. */
  onlyAgent = (fields: Record<string, unknown> = {}) => this.#only("/agents", fields);

  /** Waits until there is exactly one open request, with those fields. */
  onlyRequest = (fields: Record<string, unknown> = {}) => this.#only("/requests?state=open", fields);

  /** Waits until the request has those fields. */
  async expectRequest(id: string, fields: Record<string, unknown>) {
    await expect.poll(() => this.api.get(`/requests/${id}`)).toMatchObject(fields);
  }

  async #only(list: string, fields: Record<string, unknown>) {
    let items: Json[] = [];
    const read = async () => {
      items = await this.api.items(list);
      return items;
    };
    await expect.poll(read, { intervals: [100, 250] }).toMatchObject([fields]);
    return items[0];
  }
}
