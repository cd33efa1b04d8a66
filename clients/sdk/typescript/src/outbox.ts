import { isFinal, persist } from "./connection.js";
import type { ApiError } from "./errors.js";
import type { Schemas } from "./wire.js";

export type Event = { [K in keyof Schemas["Event"] as Exclude<K, "seq">]: Schemas["Event"][K] };

const MAX_EVENTS = 20;

interface Batch {
  events: Schemas["Event"][];
  refusal?: ApiError;
}

/** Numbers an agent's events and sends them in order, since the server skips one that is numbered below what it has. */
export class Outbox {
  #seq = 0;
  #batches: Batch[] = [];

  constructor(private readonly post: (events: Schemas["Event"][], signal: AbortSignal) => Promise<void>) {}

  get owes(): boolean {
    return this.#batches.length > 0;
  }

  nextSeq(): number {
    return ++this.#seq;
  }

  /** Gives up what it can't send, since the caller is told so. */
  async report(events: Event[], patienceMs: number, signal?: AbortSignal): Promise<void> {
    const batch = this.#queue(events);
    await this.#deliver(batch, patienceMs, signal).finally(() => this.#drop(batch));
  }

  /** Tells what has already happened. What it can't send now goes with the next report. */
  async confirm(events: Event[], patienceMs: number, signal?: AbortSignal): Promise<void> {
    let last: Batch | undefined;
    for (let i = 0; i < events.length; i += MAX_EVENTS) last = this.#queue(events.slice(i, i + MAX_EVENTS));
    if (last) await this.#deliver(last, patienceMs, signal).catch(() => {});
  }

  #queue(events: Event[]): Batch {
    const batch = { events: events.map((event) => ({ ...event, seq: this.nextSeq() })) };
    this.#batches.push(batch);
    return batch;
  }

  #drop(batch: Batch): void {
    this.#batches = this.#batches.filter((other) => other !== batch);
  }

  /** Sends all up to this batch. Two callers may send the same one, which is harmless. */
  #deliver(batch: Batch, patienceMs: number, signal?: AbortSignal): Promise<void> {
    return persist(patienceMs, signal, async (signal) => {
      while (this.#batches.includes(batch)) {
        const next = this.#batches[0] ?? batch;
        await this.post(next.events, signal).catch((error) => {
          if (!isFinal(error)) throw error;
          next.refusal = error;
        });
        this.#drop(next);
      }
      if (batch.refusal) throw batch.refusal;
    });
  }
}
