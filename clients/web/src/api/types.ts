import type { components } from "./schema.gen";

export type Schemas = components["schemas"];

export type Agent = Schemas["Agent"];
export type Answer = Schemas["Answer"];
export type Call = Schemas["Call"];
export type Change = Schemas["Change"];
export type Entry = Schemas["Entry"];
export type Frame = Schemas["Frame"];
export type Me = Schemas["Me"];
export type Offer = Schemas["Offer"];
export type Picks = Schemas["Picks"];
export type Question = Schemas["Question"];
export type Refusal = Schemas["Refusal"];
export type Request = Schemas["Request"];
export type Todos = Schemas["Todos"];
export type Watch = Schemas["Watch"];

export interface List<T> {
  items: T[];
  next: string | null;
}
