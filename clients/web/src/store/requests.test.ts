import { afterEach, expect, test, vi } from "vitest";
import { serverNow, setServerTime } from "../api/clock";
import { request } from "../testing/samples";
import { expireRequests, readRequest, requests } from "./requests";

const deadline = Date.parse("2030-01-01T12:00:00Z");
const open = request({ state: "open", deadline: new Date(deadline).toISOString() });

afterEach(() => {
  requests.drop();
  vi.unstubAllGlobals();
});

test.each([
  ["comes back if the device's clock was wrong", deadline - 600_000, "open"],
  ["stays expired if its time is really up", deadline + 5000, "expired"],
])("a card that the page expired %s", async (_, serverTime, state) => {
  vi.stubGlobal("fetch", async () => Response.json(open, { headers: { "Beckon-Time": String(serverTime) } }));
  requests.put(open);
  setServerTime(deadline + 5000);

  expireRequests(serverNow());
  expect(requests.get(open.id)?.state).toBe("expired");
  await readRequest(open.id);

  expect(requests.get(open.id)?.state).toBe(state);
});
