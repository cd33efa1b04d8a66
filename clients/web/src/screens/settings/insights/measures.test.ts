import { expect, test } from "vitest";
import { measures, wait } from "./measures";

test.each([
  [0, "0 s"],
  [1, "<1 s"],
  [59_400, "59 s"],
  [59_600, "1 min"],
  [245_000, "4 min 5 s"],
  [3_599_600, "1 h"],
  [7_190_000, "2 h"],
  [5_400_000, "1 h 30 min"],
])("a wait of %i ms reads as %s", (ms, words) => expect(wait(ms)).toBe(words));

test("an axis fits its tallest bar, which fills at least half of it", () => {
  for (let most = 1001; most < 1e10; most = Math.ceil(most * 1.07)) {
    const top = measures.total.axisTop(most);
    expect(top).toBeGreaterThanOrEqual(most);
    expect(top).toBeLessThanOrEqual(2 * most);
  }
});

test("an axis of answers has whole numbers on it", () => {
  expect([0, 1, 3, 7, 45].map(measures.answers.axisTop)).toEqual([2, 2, 4, 8, 60]);
});
