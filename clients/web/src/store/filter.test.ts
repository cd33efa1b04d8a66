import { expect, test } from "vitest";
import { agent, request } from "../testing/samples";
import { type Filter, matches, noFilter } from "./filter";

const asking = agent({ state: "needs_you", reason: "question", branch: "fix/Tax" });
const open = request({ kind: "question" });
const by = (fields: Partial<Filter>) => ({ ...noFilter, ...fields });

test("finds a waiting agent by its state and by its reason", () => {
  expect(matches(asking, undefined, false, by({ status: "needs_you" }))).toBe(true);
  expect(matches(asking, undefined, false, by({ status: "question" }))).toBe(true);
  expect(matches(asking, undefined, false, by({ status: "plan" }))).toBe(false);
});

test("an open request outranks a state that is a push behind", () => {
  expect(matches(agent(), open, false, by({ status: "working" }))).toBe(false);
  expect(matches(agent(), open, false, by({ status: "question" }))).toBe(true);
});

test("Needs you leaves out an agent that waits for someone else", () => {
  expect(matches(asking, undefined, true, by({ status: "yours" }))).toBe(false);
  expect(matches(asking, open, false, by({ status: "yours" }))).toBe(true);
});

test("Mine includes a teammate's agent only while it needs this person", () => {
  expect(matches(asking, undefined, false, by({ runner: "mine" }))).toBe(false);
  expect(matches(asking, open, false, by({ runner: "mine" }))).toBe(true);
});

test("searches branches too, whatever the case", () => {
  expect(matches(asking, undefined, false, by({ text: " tAX " }))).toBe(true);
  expect(matches(asking, undefined, false, by({ text: "tax", project: "other" }))).toBe(false);
});
