import { setMaxListeners } from "node:events";

export const FIRST_RETRY_MS = 200;
export const FIRST_POLL_MS = 5_000;
export const LONGEST_POLL_MS = 15_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Pauses that double, each up to a quarter shorter so that clients spread out. */
export function backoff(first: number): () => number {
  let last = 0;
  return () => {
    last = Math.min(Math.max(first, 2 * last), LONGEST_POLL_MS);
    return last * (1 - Math.random() / 4);
  };
}

/**
 * Runs work under a signal that follows the others, and aborts after `ms` or when the work is done.
 * Node 20's AbortSignal.any leaks on a long-lived signal, and lets a timeout be collected before it fires.
 */
export async function scoped<T>(
  signals: (AbortSignal | undefined)[],
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const scope = new AbortController();
  const follow = () => scope.abort(signals.find((signal) => signal?.aborted)?.reason);
  setMaxListeners(0, scope.signal);
  for (const signal of signals) signal?.throwIfAborted();
  for (const signal of signals) signal?.addEventListener("abort", follow);
  const timer = ms < LONGEST_TIMER_MS ? setTimeout(() => scope.abort(new Error("No reply in time.")), ms) : undefined;
  try {
    return await work(scope.signal);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal?.removeEventListener("abort", follow);
    scope.abort();
  }
}

/** Resolves after `ms`, or sooner if a signal aborts. */
export async function pause(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  if (signals.some((signal) => signal?.aborted)) return;
  await scoped(signals, ms, (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve)));
}
