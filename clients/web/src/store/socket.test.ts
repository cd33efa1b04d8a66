import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { backoff, Subscription } from "./socket";

/** Stands in for the browser's socket, so that minutes of silence take no time. */
class Line {
  static OPEN = 1;
  static all: Line[] = [];
  readyState = 0;
  sent: unknown[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: string }) => void;

  constructor() {
    Line.all.push(this);
  }

  send = (text: string) => this.sent.push(JSON.parse(text));
  close = vi.fn();

  accept() {
    this.readyState = Line.OPEN;
    this.onopen?.();
    this.onmessage?.({ data: '{"type":"subscribed"}' });
  }
}

beforeEach(() => {
  Line.all = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Line);
  vi.stubGlobal("fetch", async () => Response.json({ url: "wss://beckon.invalid" }));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function connected() {
  const listener = { onFrame: vi.fn(), onSubscribed: vi.fn(), onDown: vi.fn() };
  const subscription = new Subscription("/socket", listener);
  await subscription.connect();
  Line.all[0].accept();
  return { subscription, listener, line: Line.all[0] };
}

test("waits longer after each failure, never over 30 s, and not in step with other tabs", () => {
  expect([0, 1, 2, 20].map((failures) => backoff(failures, 1))).toEqual([500, 1000, 2000, 30_000]);
  expect(backoff(20, 0)).toBe(15_000);
});

test("pings before the gateway's ten idle minutes are up", async () => {
  const { line, listener } = await connected();
  await vi.advanceTimersByTimeAsync(9 * 60_000);
  expect(line.sent).toEqual([{ action: "subscribe", watch: {} }, { action: "ping" }]);
  expect(listener.onDown).not.toHaveBeenCalled();
});

test("replaces a connection that has gone silent, and watches the same things", async () => {
  const { subscription, listener } = await connected();
  subscription.watch({ agent: "ada" });
  await vi.advanceTimersByTimeAsync(16_000);
  await vi.waitUntil(() => Line.all[1], { timeout: 30_000 });
  Line.all[1].accept();
  expect(Line.all[1].sent).toEqual([{ action: "subscribe", watch: { agent: "ada" } }]);
  expect(listener.onSubscribed.mock.calls).toEqual([[true], [true]]);
});

test("stays closed once it is closed", async () => {
  const { subscription, line, listener } = await connected();
  subscription.close();
  line.onclose?.();
  await vi.advanceTimersByTimeAsync(60 * 60_000);
  expect(Line.all).toHaveLength(1);
  expect(listener.onDown).not.toHaveBeenCalled();
});
