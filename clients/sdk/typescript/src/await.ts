import { type Connection, isFinal, isTemporary } from "./connection.js";
import { Doorbell } from "./doorbell.js";
import { UnreachableError } from "./errors.js";
import { backoff, FIRST_POLL_MS, FIRST_RETRY_MS } from "./time.js";
import type { Schemas, Standing } from "./wire.js";

type Progress = Schemas["Progress"];

/** Raises a request and waits until it is no longer open, through outages and lost pushes. */
export async function awaitEnd(
  connection: Connection,
  ask: Schemas["Ask"],
  signal: AbortSignal,
  hear: (standing: Standing) => void,
): Promise<Progress> {
  const bell = new Doorbell(connection, ask.agent, signal);
  const poll = backoff(FIRST_POLL_MS);
  let retry = backoff(FIRST_RETRY_MS);
  let raised = false;
  let giveUpAt = Date.now() + connection.patienceMs;
  for (;;) {
    let delay: number;
    try {
      const progress = await (raised
        ? connection.call<Progress>(`/v1/ingest/requests/${ask.id}/collect`, { agent: ask.agent }, signal)
        : connection.call<Progress>("/v1/ingest/requests", ask, signal, giveUpAt - Date.now()));
      // The server's clock counts, since this computer's may be wrong.
      const left = Date.parse(progress.deadline) - Date.parse(progress.standing.now);
      hear(progress.standing);
      if (progress.state !== "open") return progress;
      void bell.listen(progress.standing.socket_url);
      raised = true;
      giveUpAt = Date.now() + left;
      retry = backoff(FIRST_RETRY_MS);
      delay = Math.min(poll(), Math.max(left, FIRST_RETRY_MS));
    } catch (error) {
      signal.throwIfAborted();
      if (raised ? isFinal(error) : !isTemporary(error)) throw error;
      delay = retry();
      if (Date.now() + delay > giveUpAt) throw new UnreachableError(error);
    }
    await bell.wait(delay);
  }
}
