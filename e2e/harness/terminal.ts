import { execFile } from "node:child_process";
import { utimes } from "node:fs/promises";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

const exec = promisify(execFile);

/** A program on a real terminal: a tmux server of its own, with none of the developer's settings. */
export class Terminal {
  pid = 0;

  private constructor(
    readonly socket: string,
    readonly env: NodeJS.ProcessEnv,
  ) {}

  static async open(socket: string, command: string[], cwd: string, env: NodeJS.ProcessEnv) {
    const terminal = new Terminal(socket, env);
    // The screen outlives the program, so that a failure shows its last words.
    const keepScreen = ["set-option", "-g", "remain-on-exit", "on", ";"];
    const session = ["new-session", "-d", "-x", "160", "-y", "60", "-c", cwd, "-P", "-F", "#{pane_pid}"];
    // tmux would give a command of one word to a shell.
    terminal.pid = Number(await terminal.#tmux(...keepScreen, ...session, "env", ...command));
    return terminal;
  }

  screen = () => this.#tmux("capture-pane", "-p", "-J");

  /** Presses keys by their tmux names: Enter, Escape, Down, C-c, 1. */
  press = (...keys: string[]) => this.#tmux("send-keys", ...keys);

  type = (text: string) => this.#tmux("send-keys", "-l", "--", text);

  /** Makes it two minutes since the last key, by the time that the system keeps for the device. */
  async leave() {
    const then = new Date(Date.now() - 120_000);
    await utimes((await this.#tmux("display-message", "-p", "#{pane_tty}")).trim(), then, then);
  }

  async shows(text: string | RegExp) {
    await expect.poll(this.screen, { intervals: [100], timeout: 60_000 }).toMatch(text);
  }

  async hides(text: string | RegExp) {
    await expect.poll(this.screen, { intervals: [100] }).not.toMatch(text);
  }

  async exits() {
    await expect.poll(() => this.#tmux("display-message", "-p", "#{pane_dead}"), { intervals: [100] }).toBe("1\n");
  }

  close = () => this.#tmux("kill-server");

  async #tmux(...args: string[]) {
    const options = { env: this.env };
    return (await exec("tmux", ["-u", "-f", "/dev/null", "-S", this.socket, ...args], options)).stdout;
  }
}
