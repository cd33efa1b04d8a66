import { afterEach, expect, test, vi } from "vitest";
import { Chat } from "./chat";

const none = { agent_id: "a", life: "1", version: 0, items: [] };
const list = { ...none, version: 1, items: [{ text: "Write the test", status: "pending" }] };

afterEach(() => vi.unstubAllGlobals());

function chatWithNoTodosOnTheServer() {
  vi.stubGlobal("fetch", async (url) => Response.json(url.endsWith("/todos") ? none : { items: [], next: null }));
  return new Chat("a", "1");
}

test("a read that a first todo list overtook leaves the list", async () => {
  const chat = chatWithNoTodosOnTheServer();
  const reading = chat.readNewest();
  chat.takeTodos(list);
  await reading;
  expect([chat.problem.value, chat.todos.value]).toEqual([undefined, list]);
});

test("a list that the server has erased leaves the page", async () => {
  const chat = chatWithNoTodosOnTheServer();
  chat.takeTodos(list);
  await chat.readNewest();
  expect(chat.todos.value).toBeUndefined();
});
