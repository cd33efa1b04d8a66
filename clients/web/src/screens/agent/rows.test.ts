import { expect, test } from "vitest";
import { at, entry, request } from "../../testing/samples";
import { chatRows } from "./rows";

test("shows each request once, in its place, with or without its entry", () => {
  const [old, listed, fresh] = [1, 11, 20].map((seconds) => request({ id: `r${seconds}`, created_at: at(seconds) }));
  const entries = [entry(12), entry(10), entry(11, { kind: "request", request_id: listed.id })];
  const rows = chatRows(entries, () => listed, [fresh, listed, old, fresh]);
  expect(rows.map(({ key }) => key)).toEqual(["r1", "e10", "r11", "e12", "r20"]);
});
