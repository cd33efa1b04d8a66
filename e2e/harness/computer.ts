import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import which from "which";
import { built } from "./programs.ts";
import { Terminal } from "./terminal.ts";
import type { Workspace } from "./workspace.ts";

const exec = promisify(execFile);

/** A developer's computer: a fresh home with one repository, and an environment that holds nothing of this machine's. */
export class Computer {
  readonly home: string;
  readonly project: string;
  readonly bin: string;
  readonly env: Record<string, string>;
  readonly terminals: Terminal[] = [];

  private constructor(readonly root: string) {
    // The space keeps every test honest about quoting.
    this.home = join(root, "dev home");
    this.project = join(this.home, "storefront");
    this.bin = join(this.home, ".local/bin");
    const tmux = which.sync("tmux", { nothrow: true });
    if (!tmux) throw new Error("These tests need tmux: `apt install tmux`, or `brew install tmux`.");
    const PATH = [this.bin, "/usr/bin", "/bin", dirname(tmux)].join(":");
    this.env = { HOME: this.home, TMPDIR: root, PATH, TERM: "xterm-256color", LANG: "C.UTF-8" };
  }

  static async create() {
    const computer = new Computer(await realpath(await mkdtemp(join(tmpdir(), "beckon-"))));
    await mkdir(computer.bin, { recursive: true });
    await computer.write("README.md", "# Storefront\n");
    await computer.run("git", "init", "--quiet", "--initial-branch", "main");
    return computer;
  }

  /** Puts `beckon` on the PATH. It is a copy, so that this computer's processes can be told by their path. */
  install = () => copyFile(built("beckon"), join(this.bin, "beckon"));

  /** Installs `beckon` and runs its setup, as the member whose view of the workspace this is. */
  async connect(workspace: Workspace, { agents = "claude-code", remote = "own", detail = "full" } = {}) {
    await this.install();
    const settings = { server: workspace.person.server.url, key: await workspace.reportKey(), remote, detail, agents };
    await this.run("beckon", "setup", ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`));
  }

  /** Runs a program in the project and returns what it printed. Throws if it fails. */
  async run(program: string, ...args: string[]) {
    const running = exec(program, args, { cwd: this.project, env: this.env });
    running.child.stdin?.end();
    return (await running).stdout;
  }

  async openTerminal(command: string[], env: Record<string, string> = {}) {
    const socket = join(this.root, `tmux${this.terminals.length}`);
    const terminal = await Terminal.open(socket, command, this.project, { ...this.env, ...env });
    this.terminals.push(terminal);
    return terminal;
  }

  /** Where the tests run as root, gives the computer to `nobody`, and returns a command that runs another as that user. */
  async withoutRoot() {
    if (process.getuid?.() !== 0) return [];
    await exec("chown", ["-hR", "65534:65534", this.root]);
    return ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
  }

  /** A path from the project's folder. The home is `..`. */
  path = (name: string) => resolve(this.project, name);
  has = (name: string) => existsSync(this.path(name));
  read = (name: string) => readFile(this.path(name), "utf8");

  async write(name: string, text: string) {
    await mkdir(dirname(this.path(name)), { recursive: true });
    await writeFile(this.path(name), text);
  }

  /** Waits until the file exists. */
  async gets(name: string) {
    await expect.poll(() => this.has(name), { message: `${name} exists`, intervals: [50] }).toBe(true);
  }

  /** Waits until the server's guardrails have reached it, with that pattern among them. */
  async hasRule(pattern: string) {
    await expect.poll(() => this.run("sh", "-c", "cat ../.beckon/rules/* || true")).toContain(pattern);
  }

  /** A command that runs until the test lets it finish. */
  async slowCommand() {
    const script = "touch started; while [ -e started ] && [ ! -e finish ]; do sleep 0.05; done";
    await this.write("slow.sh", script);
    return { command: "sh slow.sh", started: () => this.gets("started"), finish: () => this.write("finish", "") };
  }

  /** The ids of its hooks and couriers, and of any other `beckon` that was started by its full path. */
  beckonProcesses = () => this.#processes(join(this.bin, "beckon"));

  /** Pauses those processes, as a slow computer might. Returns what lets them go on. */
  async freezeBeckon() {
    const pids = await this.beckonProcesses();
    await signal("STOP", pids);
    return () => signal("CONT", pids);
  }

  async remove() {
    // A dying hook can still start a courier, so look again until nothing is left.
    const killAll = async () => {
      const pids = await this.#processes(`${this.root}/`);
      await signal("KILL", pids);
      return pids;
    };
    await Promise.all(this.terminals.map((terminal) => terminal.close()));
    await expect.poll(killAll, { intervals: [50] }).toEqual([]);
    await rm(this.root, { recursive: true, maxRetries: 5 });
  }

  /** Couriers detach from their parents, so they are found by the private path that they run from. */
  async #processes(path: string) {
    const { stdout } = await exec("ps", ["-A", "-ww", "-o", "pid=,args="]);
    return stdout.split("\n").flatMap((line) => (line.includes(` ${path}`) ? Number.parseInt(line, 10) : []));
  }
}

/** Passes over a process that has ended meanwhile. */
const signal = (name: string, pids: number[]) => exec("sh", ["-c", `kill -${name} ${pids.join(" ")} || true`]);
