import { test as base, expect, type Page } from "@playwright/test";
import { AnthropicModel } from "./anthropic-model.ts";
import { ClaudeCode } from "./claude-code.ts";
import { Computer } from "./computer.ts";
import { Person } from "./people.ts";
import { Server } from "./server.ts";
import { Workspace } from "./workspace.ts";

export { expect } from "@playwright/test";
export { bash, tool } from "./anthropic-model.ts";
export { agentLinks, button, cards, chat, openChat, press, sendMessage, stopClock } from "./app.ts";
export { expectAccessible } from "./axe.ts";
export { phone } from "./chromium.ts";
export { permissionPrompt } from "./claude-code.ts";
export { freshEmail, Person } from "./people.ts";
export { Workspace } from "./workspace.ts";

interface Fixtures {
  /** Set it with `test.use` where a test moves the server's clock, sets faults or stops it. */
  ownServer: boolean;
  server: Server;
  /** Someone new, whom `page` is signed in as. */
  owner: Person;
  /** A new workspace of the owner's, with Agent chats on. */
  workspace: Workspace;
  /** Opens a page in another browser profile: that person's, or signed out. */
  pageOf: (person?: Person) => Promise<Page>;
  computer: Computer;
  model: AnthropicModel;
  /** Installed on the computer, and not yet started. */
  claude: ClaudeCode;
}

export const test = base.extend<Fixtures, { sharedServer: () => Promise<Server> }>({
  ownServer: [false, { option: true }],

  sharedServer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      let server: Promise<Server> | undefined;
      await use(() => {
        server ??= Server.create();
        return server;
      });
      await (await server)?.remove();
    },
    { scope: "worker" },
  ],

  server: async ({ ownServer, sharedServer }, use, info) => {
    const server = await (ownServer ? Server.create() : sharedServer());
    await use(server);
    if (info.status !== "passed") await info.attach("server log", { path: server.log });
    if (ownServer) await server.remove();
  },

  owner: async ({ server }, use) => {
    const owner = await Person.signIn(server, "Maya");
    await use(owner);
    await owner.http.dispose();
  },

  workspace: async ({ owner }, use) => use(await Workspace.create(owner)),

  page: async ({ pageOf, owner }, use) => use(await pageOf(owner)),

  // A script error, or anything that the content security policy had to block, fails the test.
  pageOf: async ({ browser, server }, use) => {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async (person) => {
      const storageState = await person?.http.storageState();
      const context = await browser.newContext({ baseURL: server.url, storageState });
      context.on("weberror", (thrown) => errors.push(String(thrown.error().stack)));
      context.on("console", (line) => line.text().includes("Content Security Policy") && errors.push(line.text()));
      const page = await context.newPage();
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(errors).toEqual([]);
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  computer: async ({}, use, info) => {
    const computer = await Computer.create();
    await use(computer);
    for (const terminal of info.status === "passed" ? [] : computer.terminals) {
      await computer.write("screen.txt", await terminal.screen());
      await info.attach("terminal", { path: computer.path("screen.txt") });
    }
    await computer.remove();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await AnthropicModel.start();
    await use(model);
    model.stop();
  },

  claude: async ({ computer, model }, use) => use(await ClaudeCode.install(computer, model)),
});
