import { expect, test } from "vitest";
import type { Agent } from "../../api/types";
import { isLooserByItself } from "./names";

test("the shield shows the terminal's mode whenever Beckon isn't holding the agent to its own", () => {
  const held = { mode: "ask", own_mode: "bypass", remote: "own", abilities: ["modes"] } as Agent;
  expect(isLooserByItself(held)).toBe(false);
  for (const change of [{ mode: "agent" }, { abilities: [] }, { remote: "off" }, { refusal: { code: "chats_off" } }]) {
    expect(isLooserByItself({ ...held, ...change } as Agent)).toBe(true);
    expect(isLooserByItself({ ...held, ...change, own_mode: "ask" } as Agent)).toBe(false);
  }
});
