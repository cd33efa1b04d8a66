import type { APIRequestContext } from "@playwright/test";

// biome-ignore lint/suspicious/noExplicitAny: tests state what they expect of a reply.
export type Json = any;

/** A JSON client for the routes under one path. Its verbs throw on a refusal; `send` doesn't. */
export class Api {
  constructor(
    readonly http: APIRequestContext,
    readonly base: string,
    readonly headers: Record<string, string>,
  ) {}

  under = (path: string) => new Api(this.http, this.base + path, this.headers);

  // The server may close an idle connection just as it is reused; only that is retried.
  send = (method: string, path: string, data?: object) =>
    this.http.fetch(this.base + path, { method, data, headers: this.headers, maxRetries: 1 });

  get = (path = "") => this.#json("GET", path);
  post = (path: string, data: object = {}) => this.#json("POST", path, data);
  put = (path: string, data: object) => this.#json("PUT", path, data);
  patch = (path: string, data: object) => this.#json("PATCH", path, data);
  delete = (path: string) => this.#json("DELETE", path);

  /** The first page of a list. */
  items = async (path: string): Promise<Json[]> => (await this.get(path)).items;

  async #json(method: string, path: string, data?: object): Promise<Json> {
    const reply = await this.send(method, path, data);
    if (!reply.ok()) throw new Error(`${method} ${this.base}${path}: ${reply.status()} ${await reply.text()}`);
    return reply.status() === 204 ? undefined : reply.json();
  }
}
