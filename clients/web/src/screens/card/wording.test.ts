import { expect, test } from "vitest";
import { at, given, request } from "../../testing/samples";
import { missing, toggled } from "./picks";
import { outcome, placeAmong, whyIncomplete } from "./wording";

const whys = [
  undefined,
  "terminal",
  "terminal_allowed",
  "terminal_denied",
  "turn_ended",
  "agent_gone",
  "handed_over",
  "chats_off",
  "computer_off",
  "not_entitled",
  "hook_refused",
] as const;

test("says Delivered only once the agent has confirmed it", () => {
  const answer = given("allow");
  expect(outcome(request({ state: "answered", answer })).text).toBe("Allowed by Noor. Waiting for Ada to collect it…");
  expect(outcome(request({ state: "delivered", answer })).text).toBe("Allowed by Noor. Delivered to Ada.");
});

test("says that an answer didn't count, however else the request ended", () => {
  for (const state of ["moved_on", "expired", "closed"] as const) {
    for (const why of whys) {
      const { tone, text } = outcome(request({ state, why, answer: given("deny") }));
      expect(tone).toBe("lost");
      expect(text).toMatch(/didn't count\.$/);
      expect(text).not.toMatch(/Delivered|Denied by/);
    }
  }
});

test("gives each ending its own words", () => {
  expect(new Set(whys.map((why) => outcome(request({ state: "moved_on", why })).text)).size).toBe(whys.length);
});

test("calls a question not answered unless the terminal answered it", () => {
  expect(outcome(request({ kind: "question", state: "expired" })).text).toMatch(/^Not answered/);
  expect(outcome(request({ kind: "question", state: "moved_on", why: "terminal" })).text).toMatch(/^Answered in/);
});

test("suggests full detail only where it would help", () => {
  const helps = (detail, ...gaps) => whyIncomplete({ kind: "permission", detail, gaps }).fullWouldHelp;
  expect(helps("summary", "not_shown")).toBe(true);
  expect([helps("full", "cut"), helps("summary", "removed"), helps("summary", "cut", "capped")]).not.toContain(true);
});

test("parallel approvals keep their numbers as the first is answered", () => {
  const earlier = request({ id: "old", state: "delivered", answer: given("allow", 5) });
  const first = request({ id: "a", created_at: at(10), state: "delivered", answer: given("allow", 20) });
  const [second, third] = ["b", "c"].map((id) => request({ id, created_at: at(11) }));
  const elsewhere = request({ id: "d", agent_id: "peter" });
  expect(placeAmong(second, [elsewhere, earlier, first, second, third])).toEqual({ at: 2, of: 3 });
});

test("names the questions that still need an answer", () => {
  const questions = Array(3).fill({ text: "?", options: [] });
  expect(missing(questions, [{ text: " " }, { picks: [0] }])).toBe("Questions 1 and 3 need an answer.");
  expect(missing(questions, [{ text: "x" }, { picks: [0] }, { picks: [1] }])).toBeUndefined();
});

test("a pick replaces, joins or undoes the others", () => {
  expect([toggled([2], 0, false), toggled([2], 0, true), toggled([2], 2, false)]).toEqual([[0], [0, 2], []]);
});
