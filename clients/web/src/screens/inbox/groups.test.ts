import { expect, test } from "vitest";
import { request } from "../../testing/samples";
import { regroup } from "./groups";

const ids = (groups: { ids: string[] }[]) => groups.map((group) => group.ids.join(" "));

test("groups only complete requests for the same call in the same project", () => {
  const { call } = request();
  const open = [
    request({ id: "a" }),
    request({ id: "elsewhere", project_id: "other" }),
    request({ id: "cut", complete: false }),
    request({ id: "cut-too", complete: false }),
    request({ id: "background", call: { ...call, notes: ["Runs in the background"] } }),
    request({ id: "b", agent_id: "peter" }),
  ];
  expect(ids(regroup([], open))).toEqual(["a b", "elsewhere", "cut", "cut-too", "background"]);
});

test("a request that comes after its twins were answered starts a new group", () => {
  const answered = regroup([], [request({ id: "a" }), request({ id: "b" })]);
  expect(ids(regroup(answered, [request({ id: "c" })]))).toEqual(["a b", "c"]);
});

test("old outcomes make way only when something new arrives", () => {
  const closed = [..."abcde"].map((id) => ({ ids: [id] }));
  expect(ids(regroup(closed, []))).toHaveLength(5);
  expect(ids(regroup(closed, [request({ id: "a" }), request({ id: "new" })]))).toEqual(["a", "c", "d", "e", "new"]);
});
