// Stands in for OpenClaw: it is both the plugin's SDK and the gateway that loads it.
// It prints what the plugin does as the file "remote", which a stand-in for beckon reads, changes.
import { EventEmitter, once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const clients = new EventEmitter();
let hear;

export async function createOperatorApprovalsGatewayClient({ onEvent }) {
  hear = onEvent;
  const tell = (what) => {
    console.log(what);
    clients.emit("call");
  };
  return { start: () => tell("connects"), stop: () => tell("leaves"), request: (_, { decision }) => tell(decision) };
}

export async function run(plugin) {
  let service;
  let emit;
  const onAgentEvent = (listener) => {
    emit = listener;
    return () => {};
  };
  const runtime = { agent: { resolveAgentWorkspaceDir: () => "." }, events: { onAgentEvent } };
  const registerService = (given) => {
    service = given;
  };
  plugin.register({ runtime, logger: { warn: console.log }, on() {}, registerService });

  const sessionKey = "agent:main:main";
  const begin = () => emit({ stream: "lifecycle", sessionKey, data: { phase: "start" } });
  const ask = (id) => () =>
    hear({ event: "exec.approval.requested", payload: { id, request: { sessionKey }, expiresAtMs: Date.now() + 6e5 } });

  writeFileSync("remote", "off\n");
  service.start();
  while (!existsSync("read")) await setTimeout(5);
  for (const [remote, act] of [
    ["own", begin],
    ["own", ask("a")],
    ["off", begin],
    ["team", begin],
    ["off", ask("b")],
    ["own", begin],
    ["own", service.stop],
  ]) {
    writeFileSync("remote", `${remote}\n`);
    console.log(remote);
    const called = once(clients, "call");
    act();
    await called;
  }
}
