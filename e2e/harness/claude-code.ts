import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { type AnthropicModel, bash, type Step, tool } from "./anthropic-model.ts";
import type { Computer } from "./computer.ts";
import { pinned } from "./programs.ts";
import type { Terminal } from "./terminal.ts";

const dummyKey = "sk-ant-not-a-key-00000000000000000000";

/** The terminal's own permission prompt. */
export const permissionPrompt = /Do you want to/;

export interface Launch {
  mode?: "default" | "auto" | "plan" | "acceptEdits" | "bypassPermissions";
  args?: string[];
  env?: Record<string, string>;
  /** A command that is given Claude Code's command line to run. */
  under?: string[];
}

/** The real Claude Code, in its terminal UI, talking to a scripted model. */
export class ClaudeCode {
  terminal!: Terminal;

  private constructor(
    readonly computer: Computer,
    readonly model: AnthropicModel,
  ) {}

  /** Puts it on the computer's PATH, with its first-run dialogs already answered. */
  static async install(computer: Computer, model: AnthropicModel) {
    const program = pinned(`@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);
    await symlink(program, join(computer.bin, "claude"));
    const state = {
      hasCompletedOnboarding: true,
      bypassPermissionsModeAccepted: true,
      customApiKeyResponses: { approved: [dummyKey.slice(-20)], rejected: [] },
      projects: { [computer.project]: { hasTrustDialogAccepted: true } },
    };
    await computer.write("../.claude.json", JSON.stringify(state));
    return new ClaudeCode(computer, model);
  }

  get env() {
    return {
      ANTHROPIC_API_KEY: dummyKey,
      ANTHROPIC_BASE_URL: this.model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    };
  }

  /** Starts it on a first instruction, to which the model replies with those steps. */
  async start(steps: Step[], { mode = "default", args = [], env, under = [] }: Launch = {}) {
    this.model.script(...steps);
    const command = [
      // Claude Code won't bypass permissions as root.
      ...(mode === "bypassPermissions" ? await this.computer.withoutRoot() : []),
      ...under,
      join(this.computer.bin, "claude"),
      "--permission-mode",
      mode,
      ...args,
      "--",
      "Get to work",
    ];
    this.terminal = await this.computer.openTerminal(command, { ...this.env, ...env });
  }

  /** Starts it in plan mode, where the model writes that plan and then takes those steps. */
  async startPlanning(plan: string, steps: Step[]) {
    await this.start(["What shall I plan?"], { mode: "plan" });
    await this.plan(plan, steps);
  }

  /** Once it is in plan mode and has asked what to plan, has the model write that plan and then take those steps. */
  async plan(plan: string, steps: Step[]) {
    await this.terminal.shows("What shall I plan?");
    // Claude Code names the plan's file, and tells only the model.
    const file = /\.claude\/plans\/[\w-]+\.md/.exec(this.model.heard());
    this.model.script(tool("Write", { file_path: this.computer.path(`../${file}`), content: plan }), ...steps);
    await this.submit("A login page");
  }

  /** Makes the model take small steps that need no permission, so that its turn never ends of its own accord. */
  keepWorking() {
    const { otherwise } = this.model;
    this.model.otherwise = () => bash("sleep 0.3");
    const finish = (reply: string) => {
      this.model.script(reply);
      this.model.otherwise = otherwise;
    };
    return { finish };
  }

  /** Waits until Claude Code's own record of the session has that status. */
  async hasNoted(status: "waiting" | "busy" | "idle") {
    const record = () => this.computer.read(`../.claude/sessions/${this.terminal.pid}.json`);
    await expect.poll(record, { intervals: [50] }).toContain(`"status":"${status}"`);
  }

  /** Waits for the turn to end, and fails if a hook has left any word on the screen. */
  async showsNoSignOfHooks() {
    await this.terminal.hides("esc to interrupt");
    expect(await this.terminal.screen()).not.toMatch(/hook|beckon|error/i);
  }

  /** Types an instruction or a slash command. */
  async submit(text: string) {
    await this.terminal.type(text);
    // An Enter that arrives along with the text is taken for part of a paste.
    await this.terminal.shows(text);
    await this.terminal.press("Enter");
  }

  /** Waits until a dialog takes keys. */
  async asks(dialog: string | RegExp) {
    await this.terminal.shows(dialog);
    // A dialog ignores keys for its first half second, and shows no sign of when that is over.
    await setTimeout(800);
  }

  async answer(dialog: string | RegExp, ...keys: string[]) {
    await this.asks(dialog);
    await this.terminal.press(...keys);
  }
}
