import { randomBytes } from "node:crypto";
import { type APIRequestContext, request } from "@playwright/test";
import { Api } from "./api.ts";
import type { Server } from "./server.ts";

/** An address that no other test on the same server uses. */
export const freshEmail = (name: string) => `${name.toLowerCase()}.${randomBytes(4).toString("hex")}@example.com`;

/** Someone who has signed in. */
export class Person {
  readonly api: Api;

  private constructor(
    readonly name: string,
    readonly email: string,
    readonly server: Server,
    readonly http: APIRequestContext,
  ) {
    this.api = new Api(http, server.url, { Origin: server.url });
  }

  static async signIn(server: Server, name: string, email = freshEmail(name)) {
    await server.setClaims(email, { name });
    const http = await request.newContext({ storageState: { cookies: [], origins: [] } });
    await http.get(`${server.url}/auth/login`, { params: { login_hint: email }, failOnStatusCode: true });
    return new Person(name, email, server, http);
  }
}
