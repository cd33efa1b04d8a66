import type { Schemas, Sender } from "./wire.js";

export class BeckonError extends Error {
  override name = this.constructor.name;
}

/** The server or the key is missing, or can't be one. */
export class ConfigError extends BeckonError {}

/** The server refused a call. */
export class ApiError extends BeckonError {
  constructor(
    readonly status: number,
    /** Stable. It is empty if the reply came from something in between, such as a proxy. */
    readonly code: string,
    message: string,
    readonly next?: Schemas["NextStep"],
  ) {
    super(message);
  }
}

/** The server couldn't be reached for too long. */
export class UnreachableError extends BeckonError {
  constructor(cause: unknown) {
    super("The server can't be reached.", { cause });
  }
}

/** A person said no. */
export class DeniedError extends BeckonError {
  constructor(
    readonly by: Sender,
    readonly feedback: string,
  ) {
    super(`${by.name} said no${feedback ? `: ${feedback}` : "."}`);
  }
}

/** A request ended with no answer that counts: it expired, was closed, or was moved on from. */
export class UnansweredError extends BeckonError {
  constructor(
    readonly state: Schemas["Progress"]["state"],
    readonly why = "",
  ) {
    super(state === "expired" ? "Nobody answered in time." : `The request ended with no answer: ${state} (${why}).`);
  }
}

export class ClosedError extends BeckonError {
  constructor() {
    super("The agent has been closed.");
  }
}
