import { test } from "../../harness/codex.ts";
import { expect } from "../../harness/index.ts";
import { call, patch, shell } from "../../harness/openai-model.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace, { agents: "codex" }));

test("a mode and an allow list answer what they cover, and the rest asks", async ({ codex, computer, workspace }) => {
  await codex.start(["Ready."]);
  await codex.terminal.shows("Ready.");
  const agent = await workspace.onlyAgent({ state: "idle" });
  expect(agent.abilities).toContain("mode_answers");
  await workspace.api.patch(`/agents/${agent.id}`, { mode: "edits" });
  await workspace.api.patch(`/projects/${agent.project_id}`, { allow: { tools: [], commands: ["touch"] } });

  await codex.submit(
    "Go on",
    patch("*** Add File: a.txt", "+a"),
    shell("touch b.txt"),
    shell("touch c.txt && mkdir d"),
  );
  await workspace.onlyRequest({ summary: "touch c.txt && mkdir d" });
  expect(["a.txt", "b.txt", "c.txt"].map(computer.has)).toEqual([true, true, false]);
});

test("a guardrail holds a call that Codex wouldn't ask about", async ({ codex, computer, workspace }) => {
  const run = (cmd: string) => call("exec_command", { cmd });
  await codex.start(["Ready."], { args: ["--sandbox", "danger-full-access"] });
  await codex.terminal.shows("Ready.");
  const agent = await workspace.onlyAgent({ state: "idle" });
  await workspace.api.patch(`/projects/${agent.project_id}`, { guardrails: { commands: ["touch *"], paths: [] } });
  await computer.hasRule("touch *");

  await codex.submit("Go on", run("touch denied.txt"), run("touch allowed.txt"));
  let request = await workspace.onlyRequest({ kind: "guardrail", summary: "touch denied.txt" });
  await codex.terminal.shows("Waiting for Beckon");
  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "deny", feedback: "Not that one" });
  await codex.model.hears("Not that one");
  request = await workspace.onlyRequest({ kind: "guardrail", summary: "touch allowed.txt" });
  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });
  await computer.gets("allowed.txt");

  await workspace.onlyAgent({ state: "idle" });
  await computer.run("beckon", "remote", "off");
  await codex.submit("Once more", run("touch unasked.txt"));
  await codex.model.hears("A guardrail stopped it");
  expect(["denied.txt", "unasked.txt"].map(computer.has)).toEqual([false, false]);
});

test("an unattended codex exec waits for what its mode doesn't cover @slow", async ({ codex, computer, workspace }) => {
  const profile = { mode: "ask", allow: { tools: [], commands: ["touch"] } };
  expect((await workspace.api.send("PUT", "/profiles/nightly", profile)).ok()).toBe(true);
  codex.model.script(call("exec_command", { cmd: "touch a.txt" }), call("exec_command", { cmd: "mkdir b" }));
  const flags = ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"];
  const running = computer.run("beckon", "run", "--profile", "nightly", "--", codex.program, "exec", ...flags, "Work");
  const { id } = await workspace.onlyRequest({ summary: "mkdir b" });
  expect(["a.txt", "b"].map(computer.has)).toEqual([true, false]);
  await workspace.api.post(`/requests/${id}/answer`, { decision: "allow" });
  await running;
  expect(computer.has("b")).toBe(true);
});
