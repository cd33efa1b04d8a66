import { api, asProblem } from "../api/client";
import type { Frame, Schemas, Watch } from "../api/types";

/** API Gateway closes a socket that has been idle for ten minutes. */
const KEEPALIVE_MS = 8 * 60_000;
const PATIENCE_MS = 10_000;

/** How long to wait before the next try: doubling up to 30 s, and spread so that tabs don't all return at once. */
export const backoff = (failures: number, random = Math.random()) =>
  Math.min(30_000, 500 * 2 ** failures) * (0.5 + random / 2);

interface Listener {
  onFrame(frame: Frame): void;
  /** `fresh` says that this is a new connection, so anything may have been missed. */
  onSubscribed(fresh: boolean): void;
  /** `refused` says that the server won't give this person a connection. */
  onDown(refused: boolean): void;
}

/** A subscription that outlives any one connection. */
export class Subscription {
  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private attempt = 0;
  private failures = 0;
  private watching = "{}";

  constructor(
    private readonly ticketPath: string,
    private readonly listener: Listener,
  ) {}

  async connect() {
    this.close();
    const attempt = this.attempt;
    const current = () => attempt === this.attempt;
    try {
      const { url } = await api.post<Schemas["Ticket"]>(this.ticketPath);
      if (!current()) return;
      const socket = new WebSocket(url);
      let fresh = true;
      this.socket = socket;
      this.after(PATIENCE_MS, () => this.retry());
      socket.onopen = () => this.subscribe();
      socket.onclose = () => current() && this.retry();
      socket.onmessage = ({ data }) => {
        if (!current()) return;
        const frame: Frame = JSON.parse(data);
        this.listener.onFrame(frame);
        if (frame.type !== "subscribed") return;
        this.failures = 0;
        this.keepAlive();
        this.listener.onSubscribed(fresh);
        fresh = false;
      };
    } catch (error) {
      if (current()) this.retry(!asProblem(error).passing);
    }
  }

  watch(watch: Watch) {
    const watching = JSON.stringify(watch);
    if (watching === this.watching) return;
    this.watching = watching;
    if (this.socket?.readyState === WebSocket.OPEN) this.subscribe();
  }

  close() {
    this.attempt++;
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = undefined;
  }

  /** The reply is the only proof that the connection is alive, so its absence starts a new one. */
  private subscribe() {
    this.socket?.send(`{"action":"subscribe","watch":${this.watching}}`);
    this.after(PATIENCE_MS, () => this.retry());
  }

  private keepAlive() {
    this.after(KEEPALIVE_MS, () => {
      this.socket?.send('{"action":"ping"}');
      this.keepAlive();
    });
  }

  private retry(refused = false) {
    this.close();
    this.listener.onDown(refused);
    this.after(backoff(this.failures++), () => this.connect());
  }

  private after(ms: number, action: () => void) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
