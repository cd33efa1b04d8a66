export { Actions } from "./actions.js";
export { Agent, type AgentOptions, type Permission, type Waiting } from "./agent.js";
export type { Cancel, ConnectionOptions } from "./connection.js";
export type { Choice, Decision } from "./decision.js";
export * from "./errors.js";
export type * from "./wire.js";
