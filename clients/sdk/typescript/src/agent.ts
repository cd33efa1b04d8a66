import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { basename } from "node:path";
import { awaitEnd } from "./await.js";
import { type Cancel, Connection, type ConnectionOptions, isFinal } from "./connection.js";
import { type Choice, type Decision, decide, REFUSED } from "./decision.js";
import { Doorbell } from "./doorbell.js";
import { ClosedError, DeniedError, UnansweredError } from "./errors.js";
import { type Event, Outbox } from "./outbox.js";
import { backoff, FIRST_POLL_MS, scoped } from "./time.js";
import type { Call, Message, Remote, Schemas, Sender, Standing, Todo } from "./wire.js";

/** How long a confirmation holds up its caller, and how often it is tried again after that. */
const BRIEFLY_MS = 5_000;
const LONGEST_WAIT_SECONDS = 3_600;
/** Just over what the server keeps of a message, so that it is the server that cuts, with a mark. */
const MAX_SAID = 33_000;
const WORKING: Event = { type: "state", state: "working" };

type Identity = Schemas["Identity"];

export interface AgentOptions extends ConnectionOptions {
  /** The working folder's name if left out. */
  project?: string;
  /** Tells projects of one name apart. */
  projectKey?: string;
  branch?: string;
  /** "api" if left out. */
  kind?: string;
  /** If it is the same on each run, the agent keeps its name. Two runs at once need two. */
  session?: string;
  /** "own" if left out. */
  remote?: Remote;
  /** Lets people message the agent before its first call of `messages`. */
  messages?: boolean;
  /** How often it says that it is still there: every 10 minutes if left out. */
  heartbeatMs?: number;
}

export interface Waiting extends Cancel {
  /** How long a request stays open: an hour at most, and if left out. A wait for messages has no limit then. */
  timeoutMs?: number;
  /** Replaces the agent's, for this wait. */
  remote?: Remote;
}

/** Something that the program wants to do. What a person allows is what this shows, so leave nothing out. */
export interface Permission {
  tool: string;
  command?: string;
  /** Shown as JSON. */
  input?: unknown;
  /** Shown as the agent's own words. */
  description?: string;
}

/** A program as people see it in Beckon. It appears with its first call, and ends with `close` or the process. */
export class Agent {
  /** What the server last said of the agent, its id and name among it. */
  standing?: Standing;

  readonly #connection: Connection;
  readonly #who: Identity;
  readonly #life = new AbortController();
  readonly #received = new Set<string>();
  readonly #heartbeatMs: number;
  readonly #brieflyMs: number;
  #heartbeat?: NodeJS.Timeout;
  #asking = 0;
  #teamWaits = 0;

  readonly #outbox = new Outbox(async (events, signal) => {
    // A report mustn't shut teammates out of a wait that is under way.
    const agent = this.#teamWaits ? { ...this.#who, remote: "team" } : this.#who;
    this.standing = await this.#connection.call<Standing>("/v1/ingest/report", { agent, events }, signal);
  });

  constructor(options: AgentOptions = {}) {
    this.#connection = new Connection(options, "BECKON_KEY");
    this.#heartbeatMs = options.heartbeatMs ?? 10 * 60_000;
    this.#brieflyMs = Math.min(this.#connection.patienceMs, BRIEFLY_MS);
    const project = options.project || basename(process.cwd()) || "/";
    this.#who = {
      kind: options.kind || "api",
      session: options.session || randomUUID(),
      life: randomUUID(),
      project: { key: options.projectKey || project, name: project },
      branch: options.branch,
      remote: options.remote ?? "own",
      abilities: options.messages ? ["requests", "messages"] : ["requests"],
    };
    setMaxListeners(0, this.#life.signal);
  }

  /** Waits for a person, and resolves only if they allowed it. */
  async approve({ tool, command, input, description }: Permission, waiting?: Waiting): Promise<Decision> {
    const call: Call = { kind: "permission", tool, action: "run", summary: command, description };
    if (command && input === undefined) return this.request(call, waiting);
    return this.request({ ...call, action: "other", arguments: JSON.stringify(input ?? {}, null, 2) }, waiting);
  }

  /** Waits for a person in the app, and resolves only if they approved. */
  approvePlan(plan: string, waiting?: Waiting): Promise<Decision> {
    return this.request({ kind: "plan", plan }, waiting);
  }

  /** Puts a question with up to six options. The person may type words of their own instead, or as well. */
  async ask(text: string, options: readonly string[], waiting?: Waiting): Promise<Choice> {
    const questions = [{ text, options: options.map((label) => ({ label })) }];
    return (await this.request({ kind: "question", questions }, waiting)).choices[0] as Choice;
  }

  /**
   * Raises any request, and waits for it. Aborting withdraws it. Anything but an allow or an answer rejects:
   * with DeniedError, UnansweredError, ApiError, UnreachableError, ClosedError or the signal's reason.
   */
  request(call: Call, waiting: Waiting = {}): Promise<Decision> {
    const { timeoutMs = Infinity } = waiting;
    return this.#wait(waiting, async (agent, signal) => {
      const ask: Schemas["Ask"] = {
        agent,
        id: randomUUID(),
        seq: this.#outbox.nextSeq(),
        call: { detail: "full", ...call },
        wait_seconds: Math.min(Math.max(1, Math.ceil(timeoutMs / 1000)), LONGEST_WAIT_SECONDS),
      };
      let outcome: Partial<Event> = { outcome: "delivered" };
      this.#asking++;
      try {
        const progress = await awaitEnd(this.#connection, ask, signal, (standing) => {
          this.standing = standing;
        });
        return decide(call, progress, (by) => this.#admits(agent, by));
      } catch (error) {
        if (error instanceof UnansweredError && error.why === REFUSED) outcome = { outcome: "closed", why: REFUSED };
        else if (!(error instanceof DeniedError)) outcome = { outcome: "moved_on", why: "turn_ended" };
        throw error;
      } finally {
        await this.#confirm([{ type: "outcome", request: ask.id, ...outcome }, ...(--this.#asking ? [] : [WORKING])]);
      }
    });
  }

  /**
   * Shows the agent as idle until someone writes to it, and returns all that waits, oldest first. Each comes once.
   * A message is a request and never consent. At the timeout there are none.
   */
  messages(waiting: Waiting = {}): Promise<Message[]> {
    const until = Date.now() + (waiting.timeoutMs ?? Infinity);
    this.#who.abilities = ["requests", "messages"];
    return this.#wait(waiting, async (agent, signal) => {
      await this.setState("idle", { signal });
      const bell = new Doorbell(this.#connection, agent, signal);
      void bell.listen(this.standing?.socket_url);
      for (const poll = backoff(FIRST_POLL_MS); ; ) {
        const claimed = await this.#connection
          .call<Schemas["Claimed"]>("/v1/ingest/messages/claim", { agent, only: "message" }, signal)
          .catch((error) => {
            if (isFinal(error)) throw error;
          });
        if (claimed?.standing.ended) throw new ClosedError();
        const fresh = await this.#receive(agent, claimed?.items ?? []);
        if (fresh.length || Date.now() >= until) return fresh;
        await bell.wait(Math.min(poll(), until - Date.now()));
      }
    });
  }

  setState(state: "working" | "idle" | "error", cancel?: Cancel): Promise<void> {
    return this.#report([{ type: "state", state }], cancel);
  }

  /** Adds Markdown to the agent's chat. */
  say(text: string, cancel?: Cancel): Promise<void> {
    return this.#report([{ type: "reply", text: text.slice(0, MAX_SAID) }], cancel);
  }

  /** Replaces the agent's todo list. */
  setTodos(todos: Todo[], cancel?: Cancel): Promise<void> {
    return this.#report([{ type: "todos", todos }], cancel);
  }

  /** Ends the agent, which withdraws its requests and erases its chat. A server that can't be told finds out by the silence. */
  readonly close = async (): Promise<void> => {
    if (this.#life.signal.aborted) return;
    this.#life.abort(new ClosedError());
    clearInterval(this.#heartbeat);
    process.off("beforeExit", this.close);
    if (this.#heartbeat) await this.#outbox.confirm([{ type: "end" }], this.#brieflyMs);
  };

  /** Runs a call under a signal that aborts when the agent is closed, too. */
  #within<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return scoped([signal, this.#life.signal], Infinity, (signal) => {
      this.#heartbeat ??= this.#begin();
      return work(signal);
    });
  }

  #begin(): NodeJS.Timeout {
    process.once("beforeExit", this.close);
    let due = Date.now() + this.#heartbeatMs;
    let beating = false;
    const beat = async () => {
      if (beating || (!this.#outbox.owes && Date.now() < due)) return;
      beating = true;
      try {
        await this.#report([]);
        due = Date.now() + this.#heartbeatMs;
      } catch (error) {
        if (isFinal(error)) due = Date.now() + this.#heartbeatMs;
      }
      beating = false;
    };
    return setInterval(beat, Math.min(this.#heartbeatMs, BRIEFLY_MS)).unref();
  }

  #wait<T>(waiting: Waiting, work: (agent: Identity, signal: AbortSignal) => Promise<T>): Promise<T> {
    const agent = { ...this.#who, remote: waiting.remote ?? this.#who.remote };
    const team = Number(agent.remote === "team");
    this.#teamWaits += team;
    return this.#within(waiting.signal, (signal) => work(agent, signal)).finally(() => {
      this.#teamWaits -= team;
    });
  }

  async #report(events: Event[], { signal }: Cancel = {}): Promise<void> {
    await this.#within(signal, (signal) => this.#outbox.report(events, this.#connection.patienceMs, signal));
    if (events.length && this.standing?.ended) throw new ClosedError();
  }

  #confirm(events: Event[]): Promise<void> {
    return this.#outbox.confirm(events, this.#brieflyMs, this.#life.signal);
  }

  /** Goes by the member that the key names, and not by the server's word that this is the runner. */
  #admits(agent: Identity, by: Sender): boolean {
    return agent.remote === "team" || by.member_id === this.#connection.memberId;
  }

  async #receive(agent: Identity, items: Message[]): Promise<Message[]> {
    const unseen = items.filter(({ id }) => !this.#received.has(id) && this.#received.add(id));
    const fresh = unseen.filter(({ by }) => this.#admits(agent, by));
    const receipts = unseen.map(
      (item): Event => ({
        type: "receipt",
        message: item.id,
        receipt: fresh.includes(item) ? "delivered" : "cancelled",
      }),
    );
    await this.#confirm(fresh.length ? [...receipts, WORKING] : receipts);
    return fresh;
  }
}
