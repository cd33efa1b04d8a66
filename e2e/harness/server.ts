import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { built, checkout } from "./programs.ts";

export interface Faults {
  latency_ms?: number;
  fail_rate?: number;
  drop_pushes?: boolean;
}

/** A running `beckon-local --test`, with its own emulator and data. */
export class Server {
  url = "http://127.0.0.1:0";
  /** All that it has printed. */
  output = "";
  #process?: ChildProcess;

  private constructor(readonly data: string) {}

  static async create() {
    const server = new Server(await mkdtemp(join(tmpdir(), "beckon-data-")));
    await server.start();
    return server;
  }

  /** After `stop`, starts again at the same address with the same data. */
  async start() {
    const web = process.env.BECKON_WEB ? ["--web", process.env.BECKON_WEB] : [];
    const args = ["--test", "--listen", new URL(this.url).host, "--data", this.data, ...web];
    const child = spawn(built("beckon-local"), args, { cwd: checkout, stdio: ["ignore", "pipe", "pipe"] });
    this.#process = child;
    const from = this.output.length;
    this.url = await new Promise<string>((resolve, reject) => {
      const read = (text: string) => {
        this.output += text;
        const url = /Beckon is at (\S+)\s/.exec(this.output.slice(from))?.[1];
        if (url) resolve(url);
      };
      child.stdout.setEncoding("utf8").on("data", read);
      child.stderr.setEncoding("utf8").on("data", read);
      child.on("error", (cause) => reject(new Error("Can't start beckon-local. Run `make build`.", { cause })));
      child.on("close", () => reject(new Error(`beckon-local stopped:\n${this.output}`)));
    });
  }

  async stop() {
    if (this.#process?.kill("SIGTERM")) await once(this.#process, "exit");
  }

  async remove() {
    await this.stop();
    await rm(this.data, { recursive: true });
  }

  /** The file that the functions log to. */
  get log() {
    return join(this.data, "functions.log");
  }

  /** Moves the clock and fires the timers that are due. Needs `ownServer`. */
  advance = (seconds: number) => this.#control("clock", { advance_seconds: seconds });

  /** With no argument, ends the faults. Needs `ownServer`. */
  setFaults = (faults: Faults = {}) => this.#control("faults", faults);

  /** Shapes the ID token of that address's next sign-in. */
  setClaims = (email: string, claims: object) => this.#control("claims", { email, claims });

  async #control(name: string, body: object) {
    const reply = await fetch(`${this.url}/_local/${name}`, { method: "POST", body: JSON.stringify(body) });
    if (!reply.ok) throw new Error(`/_local/${name}: ${reply.status} ${await reply.text()}`);
  }
}
