import { readdirSync } from "node:fs";
import { realpath, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import type { Computer } from "./computer.ts";
import { test as base } from "./index.ts";
import { OpenAIModel, type Step } from "./openai-model.ts";
import { pinned } from "./programs.ts";
import type { Terminal } from "./terminal.ts";

/** The terminal's own permission prompt. */
export const permissionPrompt = /Would you like to/;

const controlSocket = "../.codex/app-server-control/app-server-control.sock";

const settings = (model: string, project: string) => `# Nothing here leaves the computer.
model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted = { name = "Scripted", base_url = "${model}", wire_api = "responses" }
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
tui = { show_tooltips = false, animations = false }
tools.update_plan.enabled = true
notice.model_migrations."gpt-5.5" = "gpt-6-sol"
projects.${JSON.stringify(project)}.trust_level = "trusted"

[features]
daemon_auto_start = false # Codex would copy all of itself for the daemon, and start an updater.
code_mode = true
plugins = false
apps = false
shell_snapshot = false
default_mode_request_user_input = true
`;

/** The real Codex, in its terminal UI, talking to a scripted model. */
export class Codex {
  terminal!: Terminal;
  readonly model = new OpenAIModel();
  readonly program: string;

  constructor(readonly computer: Computer) {
    this.program = join(computer.bin, "codex");
  }

  async install() {
    await this.model.start();
    const vendor = pinned(`@openai/codex-${process.platform}-${process.arch}/vendor`);
    await symlink(join(vendor, `${readdirSync(vendor)[0]}/bin/codex`), this.program);
    await this.computer.write("../.codex/config.toml", settings(this.model.url, this.computer.project));
  }

  async remove() {
    this.model.stop();
    // The socket itself lies outside the computer's folder.
    if (this.computer.has(controlSocket)) await rm(await realpath(this.computer.path(controlSocket)));
  }

  /** Starts it, trusts Beckon's hooks, and gives it a first instruction, to which the model replies with those steps. */
  async start(steps: Step[], { daemon = true, trust = true, under = [] as string[], args = [] as string[] } = {}) {
    if (daemon) {
      await this.computer.openTerminal([this.program, "app-server", "--listen", "unix://"]);
      await this.computer.gets(controlSocket);
    }
    this.terminal = await this.computer.openTerminal([...under, this.program, ...args]);
    if (trust) await this.answer("Trust all and continue", "2", "Enter");
    await this.terminal.shows(/GPT-5.5 \w+ · ~/);
    await this.submit("Get to work", ...steps);
  }

  async submit(text: string, ...steps: Step[]) {
    this.model.script(...steps);
    await this.terminal.type(text);
    await this.terminal.shows(text);
    // An Enter that comes soon after other keys is taken for part of a paste, and End says that the paste is over.
    await this.terminal.press("End", "Enter");
  }

  async answer(dialog: string | RegExp, ...keys: string[]) {
    await this.terminal.shows(dialog);
    // A dialog drops keys at first, and shows no sign of when that is over.
    await setTimeout(500);
    await this.terminal.press(...keys);
  }

  async showsNoSignOfHooks() {
    await this.terminal.hides("esc to interrupt");
    expect(await this.terminal.screen()).not.toMatch(/hook|error/i);
  }
}

/** Adds Codex: installed on the computer, and not yet started. */
export const test = base.extend<{ codex: Codex }>({
  codex: async ({ computer }, use) => {
    const codex = new Codex(computer);
    await codex.install();
    await use(codex);
    await codex.remove();
  },
});
