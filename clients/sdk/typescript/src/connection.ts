import { ApiError, ConfigError, UnreachableError } from "./errors.js";
import { backoff, FIRST_RETRY_MS, pause, scoped } from "./time.js";
import { proxyFor, send } from "./transport.js";
import type { Schemas } from "./wire.js";

export const CALL_TIMEOUT_MS = 15_000;

export interface ConnectionOptions {
  /** BECKON_SERVER if left out. */
  server?: string;
  /** BECKON_KEY for an Agent and BECKON_ACTIONS_KEY for Actions, if left out. */
  key?: string;
  /**
   * How long a call is retried while the server can't be reached: 30 seconds if left out.
   * A request that is open is waited for until its deadline, whatever this says.
   */
  patienceMs?: number;
}

export interface Cancel {
  signal?: AbortSignal;
}

/** Whether the same call may succeed later: the server wasn't reached, or failed, or was throttled on the way in. */
export function isTemporary(error: unknown): boolean {
  if (!(error instanceof ApiError)) return true;
  return error.status >= 500 || error.status === 408 || (error.status === 429 && !error.code);
}

/** Whether Beckon itself refused. What is under way outlasts anything else, such as a hotel's sign-in page. */
export function isFinal(error: unknown): error is ApiError {
  return error instanceof ApiError && !isTemporary(error) && error.code !== "" && error.status !== 429;
}

/** A key goes in clear only to this computer. */
export function checkAddress(address: string, secure: string, plain: string): void {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === `${secure}:`) return;
  if (url?.protocol !== `${plain}:`) {
    throw new ConfigError(`"${address}" is not an address that starts with ${secure}://.`);
  }
  if (!/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new ConfigError(`${url.host} needs ${secure}://, since ${plain}:// is only for a server on this computer.`);
  }
}

function refusal(status: number, body: string): ApiError {
  try {
    const problem = JSON.parse(body) as Schemas["Problem"];
    if (problem.code) return new ApiError(status, problem.code, problem.detail, problem.next);
  } catch {
    // Something between here and Beckon replied.
  }
  return new ApiError(status, "", `The server replied ${status}.`);
}

export class Connection {
  readonly workspaceId: string;
  readonly memberId: string;
  readonly patienceMs: number;
  readonly #server: string;
  readonly #key: string;

  constructor(options: ConnectionOptions, keyVariable: string) {
    this.#server = (options.server || process.env.BECKON_SERVER || "").trim().replace(/\/+$/, "");
    this.#key = (options.key || process.env[keyVariable] || "").trim();
    this.patienceMs = options.patienceMs ?? 30_000;
    if (!this.#server) throw new ConfigError("There is no server: set BECKON_SERVER.");
    if (!this.#key) throw new ConfigError(`There is no key: make one in the app, and set ${keyVariable}.`);
    checkAddress(this.#server, "https", "http");
    // A proxy that can't be used is refused now, or it would pass for an outage.
    proxyFor(this.#server);
    const [, workspaceId, memberId] = /^bk_([a-z0-9]{16})_([a-z0-9]{16})_[a-z0-9]{16}_\w+$/.exec(this.#key) ?? [];
    if (!workspaceId || !memberId) throw new ConfigError(`${keyVariable} is not a Beckon key, which starts with bk_.`);
    this.workspaceId = workspaceId;
    this.memberId = memberId;
  }

  get headers(): Record<string, string> {
    return { Authorization: `Bearer ${this.#key}` };
  }

  /** Makes one try: a POST with a body, a GET without. */
  call<T>(path: string, body: object | undefined, signal: AbortSignal, limitMs = Infinity): Promise<T> {
    return scoped([signal], Math.min(limitMs, CALL_TIMEOUT_MS), async (signal) => {
      const headers = { ...this.headers, "Content-Type": "application/json" };
      const reply = await send(this.#server + path, headers, JSON.stringify(body), signal);
      if (reply.status < 300) return JSON.parse(reply.body) as T;
      throw refusal(reply.status, reply.body);
    });
  }
}

/** Repeats work, which must be harmless to repeat, while it fails for a reason that may pass. */
export function persist<T>(
  patienceMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return scoped([signal], patienceMs, async (trying) => {
    for (const retry = backoff(FIRST_RETRY_MS); ; ) {
      try {
        return await work(trying);
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await pause(retry(), trying);
        signal?.throwIfAborted();
        if (trying.aborted) throw new UnreachableError(error);
      }
    }
  });
}
