import type { components } from "./schema.gen.js";

/** Everything that the OpenAPI document names. */
export type Schemas = components["schemas"];

export type AgentInfo = Schemas["Agent"];
export type Answer = Schemas["Answer"];
export type Call = Schemas["Call"];
export type Entry = Schemas["Entry"];
export type Message = Schemas["Delivery"];
export type Picks = Schemas["Picks"];
export type RequestInfo = Schemas["Request"];
export type Sender = Schemas["Sender"];
export type Standing = Schemas["Standing"];
export type Todo = Schemas["Todo"];

/** Who may answer: the key's member alone, or whoever's role lets them. */
export type Remote = "own" | "team";
