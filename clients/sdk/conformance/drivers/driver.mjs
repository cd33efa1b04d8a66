// Does through the TypeScript SDK what the lines on its input say.
import { createInterface } from "node:readline";
import * as sdk from "beckon-sdk";

const handles = new Map();
const cancels = new Map();
const ms = (seconds) => seconds && seconds * 1000;

async function run({ on, do: verb, with: w }, signal) {
  const connection = { ...w, project: "shop", patienceMs: ms(w.patience), heartbeatMs: ms(w.heartbeat) };
  if (verb === "new_agent") return void handles.set(on, new sdk.Agent(connection));
  if (verb === "new_actions") return void handles.set(on, new sdk.Actions(connection));
  if (verb === "cancel") return cancels.get(w.id).abort();
  const it = handles.get(on);
  const waiting = { signal, timeoutMs: ms(w.timeout), remote: w.remote };
  const asAgent = {
    approve: () => it.approve(w, waiting),
    approve_plan: () => it.approvePlan(w.text, waiting),
    request: () => it.request(w.call, waiting),
    ask: () => it.ask(w.text, w.options, waiting),
    messages: () => it.messages(waiting),
    set_state: () => it.setState(w.state),
    say: () => it.say(w.text),
    set_todos: () => it.setTodos(w.todos),
    close: () => it.close(),
  };
  if (it instanceof sdk.Agent) return asAgent[verb]();
  return verb === "agents" || verb === "requests" ? it[verb]() : it[verb](w.id, w.answers ?? w.text);
}

function describe(error) {
  const type = error instanceof sdk.BeckonError ? error.name.replace("Error", "").toLowerCase() : error.stack;
  return { ...error, type: error.name === "AbortError" ? "cancelled" : type, message: error.message };
}

function collections(key, value) {
  if (key === "a_map") return new Map(Object.entries(value));
  return key === "a_set" ? new Set(value) : value;
}

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line, collections);
  cancels.set(order.id, new AbortController());
  run(order, cancels.get(order.id).signal)
    .then((result) => ({ result: result ?? null }))
    .catch((error) => ({ error: describe(error) }))
    .then((reply) => console.log(JSON.stringify({ id: order.id, ...reply })));
}
process.exit();
