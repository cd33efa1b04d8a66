import { expect, test } from "vitest";
import { Collection } from "./collection";

type Thing = { id: string; version: number; state?: string };

test("ends with the newest version in whatever order pushes come", () => {
  for (const order of [
    [1, 2, 3],
    [3, 2, 1],
    [2, 3, 1, 3],
    [1, 3, 2, 2],
  ]) {
    const things = new Collection<Thing>();
    for (const version of order) things.put({ id: "a", version });
    expect(things.get("a")?.version).toBe(3);
  }
});

test("keeps the same object when a read brings nothing new", () => {
  const things = new Collection<Thing>();
  const first = { id: "a", version: 1 };
  expect(things.put(first)).toBe(true);
  expect(things.put({ ...first })).toBe(false);
  expect(things.get("a")).toBe(first);
});

test("takes a change at the same version only if the tie-break allows", () => {
  const things = new Collection<Thing>((held) => held.state === "open");
  for (const state of ["open", "expired", "open"]) things.put({ id: "a", version: 1, state });
  expect(things.get("a")?.state).toBe("expired");
});

test("a slow read doesn't drop what was pushed while it ran", () => {
  const things = new Collection<Thing>();
  things.put({ id: "gone", version: 1 }, { id: "listed", version: 1 });
  const silent = things.watchSilence();
  things.put({ id: "pushed", version: 1 });
  things.put({ id: "listed", version: 1 });
  things.drop(silent);
  expect(things.all().map(({ id }) => id)).toEqual(["listed", "pushed"]);
});
