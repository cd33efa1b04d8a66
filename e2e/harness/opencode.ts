import { once } from "node:events";
import { mkdir, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { type AnthropicModel, type Step, tool } from "./anthropic-model.ts";
import type { Computer } from "./computer.ts";
import { test as base } from "./index.ts";
import { pinned } from "./programs.ts";
import type { Terminal } from "./terminal.ts";

/** The terminal's own permission prompt. */
export const permissionPrompt = /Permission required/;

export const shell = (command: string) => tool("bash", { command });

const settings = (model: string) => ({
  model: "scripted/scripted",
  enabled_providers: ["scripted"],
  provider: {
    scripted: {
      npm: "@ai-sdk/anthropic",
      options: { baseURL: `${model}/v1`, apiKey: "none" },
      models: { scripted: {} },
    },
  },
  permission: { bash: "ask", edit: "ask" },
  autoupdate: false,
  share: "disabled",
  snapshot: false,
  formatter: false,
  lsp: false,
});

const switchedOff = ["AUTOUPDATE", "MODELS_FETCH", "SHARE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "EXTERNAL_SKILLS"];

/** The real OpenCode, in its terminal UI, talking to a scripted model. */
export class OpenCode {
  terminal!: Terminal;
  readonly program: string;
  /** What it asked of other computers. Its proxy refuses everything. */
  readonly fetched: string[] = [];
  readonly #proxy = createServer();

  constructor(
    readonly computer: Computer,
    readonly model: AnthropicModel,
  ) {
    this.program = join(computer.bin, "opencode");
  }

  async install() {
    for (const event of ["request", "connect"]) {
      this.#proxy.on(event, (request) => {
        this.fetched.push(request.url);
        request.socket.destroy();
      });
    }
    await once(this.#proxy.listen(0, "127.0.0.1"), "listening");
    const proxy = `http://127.0.0.1:${(this.#proxy.address() as AddressInfo).port}`;
    const switches = Object.fromEntries(switchedOff.map((name) => [`OPENCODE_DISABLE_${name}`, "1"]));
    Object.assign(this.computer.env, switches, {
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      NO_PROXY: "127.0.0.1,localhost",
    });

    await symlink(pinned("opencode-ai/bin/opencode.exe"), this.program);
    await this.computer.write("../.config/opencode/opencode.json", JSON.stringify(settings(this.model.url)));
    // OpenCode installs this package from npm unless it seems to be there. Beckon's plugin doesn't use it.
    const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
    await this.computer.write("../.config/opencode/package-lock.json", JSON.stringify(lock));
    await mkdir(this.computer.path("../.config/opencode/node_modules"));
  }

  remove = () => this.#proxy.close();

  /** Starts it on a first instruction, to which the model replies with those steps. */
  async start(steps: Step[], ...args: string[]) {
    this.model.script(...steps);
    this.terminal = await this.computer.openTerminal([this.program, ...args, "--prompt", "Get to work"]);
    await expect.poll(() => this.model.requests.length, { timeout: 120_000 }).toBeGreaterThan(0);
  }

  async answer(dialog: string | RegExp, ...keys: string[]) {
    await this.terminal.shows(dialog);
    // A dialog is drawn before it takes keys, and shows no sign of when it does.
    await setTimeout(500);
    await this.terminal.press(...keys);
  }
}

/** Adds OpenCode: installed on the computer, and not yet started. A fetch from outside fails the test. */
export const test = base.extend<{ opencode: OpenCode }>({
  opencode: async ({ computer, model }, use) => {
    const opencode = new OpenCode(computer, model);
    await opencode.install();
    await use(opencode);
    opencode.remove();
    expect(opencode.fetched).toEqual([]);
  },
});
