// Runs the adapter against a real OpenClaw, which is too large, and needs too new a Node, to be among the tests' tools.
// OPENCLAW is the path of its openclaw.mjs, and OPENCLAW_NODE that of a Node that it accepts.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, test, tool } from "../harness/index.ts";

const quiet = { OPENCLAW_NO_AUTO_UPDATE: "1", OPENCLAW_DISABLE_BONJOUR: "1", DO_NOT_TRACK: "1" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

test("OpenClaw's runs are reported, and its commands allowed and denied", async ({ computer, model, workspace }) => {
  test.setTimeout(480_000);
  const { OPENCLAW, OPENCLAW_NODE = process.execPath } = process.env;
  if (!OPENCLAW) throw new Error("Set OPENCLAW to the path of openclaw.mjs.");
  const openclaw = (...args: string[]) => computer.openTerminal([OPENCLAW_NODE, OPENCLAW, ...args], quiet);
  const scripted = { baseUrl: model.url, apiKey: "none", api: "anthropic-messages", models: [{ id: "m", name: "M" }] };
  const settings = JSON.stringify({
    gateway: {
      mode: "local",
      bind: "loopback",
      port: await freePort(),
      auth: { mode: "token", token: "not-a-secret" },
    },
    update: { checkOnStart: false },
    browser: { enabled: false },
    plugins: { allow: ["beckon"], slots: { memory: "none" } },
    models: { catalogRefresh: { enabled: false }, providers: { scripted } },
    agents: { defaults: { model: "scripted/m", workspace: computer.project, heartbeat: { every: "0m" } } },
    tools: { exec: { host: "gateway", mode: "ask" } },
  });
  await computer.write("../.openclaw/openclaw.json", settings);
  await computer.connect(workspace, { agents: "openclaw" });
  const gateway = await openclaw("gateway", "run");
  const patiently = { timeout: 180_000 };
  await expect.poll(gateway.screen, patiently).toMatch(/gateway\] ready/);

  model.script(tool("exec", { command: "touch allowed.txt" }), tool("exec", { command: "touch denied.txt" }));
  await openclaw("agent", "--agent", "main", "--message", "Get to work");
  await expect.poll(() => workspace.api.items("/agents"), patiently).toMatchObject([{ kind: "openclaw" }]);
  await expect.poll(() => workspace.api.items("/requests?state=open"), patiently).toHaveLength(1);
  const first = await workspace.onlyRequest({ summary: "touch allowed.txt", complete: true });
  await workspace.onlyAgent({ project: "storefront", state: "needs_you" });
  await workspace.api.post(`/requests/${first.id}/answer`, { decision: "allow" });
  await computer.gets("allowed.txt");

  const second = await workspace.onlyRequest({ summary: "touch denied.txt" });
  await workspace.api.post(`/requests/${second.id}/answer`, { decision: "deny" });
  await workspace.onlyAgent({ state: "idle" });
  for (const { id } of [first, second]) await workspace.expectRequest(id, { state: "delivered" });
  expect(computer.has("denied.txt")).toBe(false);

  await gateway.press("C-c");
  await expect.poll(() => workspace.api.items("/agents"), patiently).toEqual([]);
});
