import WebSocket from "ws";
import { CALL_TIMEOUT_MS, type Connection, checkAddress } from "./connection.js";
import { backoff, FIRST_RETRY_MS, pause } from "./time.js";
import { tunnel } from "./transport.js";
import type { Schemas } from "./wire.js";

// Ping frames find a dead connection and aren't billed, but only a text frame keeps API Gateway from closing an idle one.
const PING_EVERY_MS = 30_000;
const KEEPALIVE_EVERY_MS = 8 * 60_000;
/** How long after a dial the server may still miss the new connection. */
const SETTLING_MS = 1_000;

/** Says when it is worth asking the server again. Nothing that counts comes over the socket. */
export class Doorbell {
  #rung = new AbortController();
  #listening = false;

  constructor(
    private readonly connection: Connection,
    private readonly who: Schemas["Identity"],
    private readonly signal: AbortSignal,
  ) {}

  /** Keeps a socket open until the signal aborts. A second call does nothing. */
  async listen(socketUrl: string | undefined): Promise<void> {
    if (this.#listening || !socketUrl) return;
    this.#listening = true;
    const url = `${socketUrl}?${new URLSearchParams({ kind: this.who.kind, session: this.who.session })}`;
    for (let redial = backoff(FIRST_RETRY_MS); !this.signal.aborted; ) {
      const began = performance.now();
      // Without a socket, polling still finds the answer.
      await this.#attend(url).catch(() => {});
      if (performance.now() - began > PING_EVERY_MS) redial = backoff(FIRST_RETRY_MS);
      await pause(redial(), this.signal);
    }
  }

  /** Resolves after `ms`, on a push, or whenever one may have been missed. */
  async wait(ms: number): Promise<void> {
    await pause(ms, this.signal, this.#rung.signal);
    this.signal.throwIfAborted();
    this.#rung = new AbortController();
  }

  async #attend(url: string): Promise<void> {
    checkAddress(url, "wss", "ws");
    const socket = new WebSocket(url, {
      headers: this.connection.headers,
      handshakeTimeout: CALL_TIMEOUT_MS,
      agent: tunnel(url, this.signal),
    });
    const ring = () => this.#rung.abort();
    const hangUp = () => socket.terminate();
    const timers: NodeJS.Timeout[] = [];
    let ponged = true;
    const ping = () => {
      if (!ponged) return hangUp();
      ponged = false;
      socket.ping();
    };
    socket.on("open", () => {
      ring();
      socket.on("close", ring);
      timers.push(
        setTimeout(ring, SETTLING_MS),
        setInterval(ping, PING_EVERY_MS),
        setInterval(() => socket.send('{"action":"ping"}'), KEEPALIVE_EVERY_MS),
      );
    });
    socket.on("pong", () => {
      ponged = true;
    });
    socket.on("message", ring).on("error", hangUp);
    this.signal.addEventListener("abort", hangUp);
    await new Promise((resolve) => socket.on("close", resolve));
    this.signal.removeEventListener("abort", hangUp);
    for (const timer of timers) clearTimeout(timer);
  }
}
