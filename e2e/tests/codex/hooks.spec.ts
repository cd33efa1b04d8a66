import { permissionPrompt, test } from "../../harness/codex.ts";
import { withOwnEtc } from "../../harness/etc.ts";
import { expect } from "../../harness/index.ts";
import { call, patch, scripted, shell } from "../../harness/openai-model.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace, { agents: "codex" }));

test("with no daemon, its hook holds a prompt only while the runner is away", async ({
  codex,
  computer,
  workspace,
}) => {
  const answer = (id: string, answer: object) => workspace.api.post(`/requests/${id}/answer`, answer);
  await computer.write("web/price.txt", "apples\n10\n10\n");
  await workspace.api.post("/presence", { away: true });
  const change = patch("*** Update File: web/price.txt", "@@ apples", "-10", "+12");
  const inFolder = shell("touch allowed.txt", { workdir: computer.path("web") });
  await codex.start([change, inFolder, shell("touch denied.txt"), shell("touch mine.txt")], { daemon: false });

  let request = await workspace.onlyRequest({ summary: "web/price.txt", complete: true });
  expect(request.call.changes[0].diff).toBe("@@ -1,3 +1,3 @@\n apples\n-10\n+12\n 10\n");
  await codex.terminal.shows("Waiting for Beckon");
  await answer(request.id, { decision: "allow" });

  request = await workspace.onlyRequest({ summary: "touch allowed.txt", complete: true });
  expect(await computer.read("web/price.txt")).toBe("apples\n12\n10\n");
  expect(request.call.notes).toContain("Runs in web");
  await workspace.api.post(`/agents/${request.agent_id}/messages`, { text: "Mind the tests" });
  await answer(request.id, { decision: "allow" });
  await computer.gets("web/allowed.txt");

  request = await workspace.onlyRequest({ summary: "touch denied.txt" });
  await answer(request.id, { decision: "deny", feedback: "Not that file" });
  await codex.model.hears("Not that file");

  request = await workspace.onlyRequest({ summary: "touch mine.txt" });
  await workspace.api.post("/presence", { away: false });
  await codex.answer(permissionPrompt, "y");
  await computer.gets("mine.txt");
  await workspace.expectRequest(request.id, { state: "moved_on" });
  await codex.model.hears("Mind the tests");
  expect(computer.has("denied.txt")).toBe(false);
});

test("with no daemon, a message wakes it and quitting ends it @slow", async ({ codex, computer, workspace }) => {
  await expect(computer.run("beckon", "doctor")).rejects.toHaveProperty("stdout", expect.stringContaining("trust"));
  await codex.start(["Ready."], { daemon: false });
  await codex.terminal.shows("Ready.");
  await computer.run("beckon", "doctor");
  const agent = await workspace.onlyAgent({ state: "idle" });

  codex.model.script("Awake.");
  await workspace.api.post(`/agents/${agent.id}/messages`, { text: "Carry on" });
  await codex.model.hears('own="true">\nCarry on\n</beckon-message>');
  await expect
    .poll(async () => JSON.stringify(await workspace.api.items(`/agents/${agent.id}/chat`)))
    .toMatch(/"delivered".*Awake/);

  await codex.submit("/quit");
  await expect.poll(() => workspace.api.items("/agents")).toEqual([]);
  await expect.poll(computer.beckonProcesses).toEqual([]);
});

test("with no daemon, calls made from a plain script can be allowed @slow", async ({ codex, computer, workspace }) => {
  await workspace.api.post("/presence", { away: true });
  const script = `const patch = ${JSON.stringify(patch("*** Add File: a.txt", "+a").input)};
text(await tools.apply_patch(patch));
const r = await tools.exec_command({ cmd: "touch b.txt", sandbox_permissions: "require_escalated", justification: "To write" });
text(r.output);`;
  await codex.start([scripted(script)], { daemon: false });
  for (const summary of ["a.txt", "touch b.txt"]) {
    const { id } = await workspace.onlyRequest({ summary, complete: true });
    await workspace.api.post(`/requests/${id}/answer`, { decision: "allow" });
  }
  await computer.gets("b.txt");
  expect(await computer.read("a.txt")).toBe("a\n");
});

test("an administrator's hooks need no trust @slow", async ({ codex, computer, workspace }) => {
  const under = withOwnEtc(computer);
  await computer.write(
    "../etc/codex/hooks.json",
    await computer.run("beckon", "setup", "--print-managed", "--agents=codex"),
  );
  await computer.write("../.codex/hooks.json", "{}");
  await codex.start([shell("touch managed.txt")], { daemon: false, trust: false, under });
  await workspace.onlyAgent({ kind: "codex", state: "needs_you" });
});

test("with no daemon, a question is left to the terminal @slow", async ({ codex, workspace }) => {
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: `Use ${label}` }));
  const questions = [{ id: "db", header: "Data", question: "Which one?", options }];
  await codex.start([call("request_user_input", { questions })], { daemon: false });
  await workspace.onlyAgent({ state: "needs_you", reason: "question" });
  await codex.answer("Which one?", "Enter");
  await workspace.onlyAgent({ state: "idle" });
});

test("codex exec never waits, even for a runner who is away", async ({ codex, computer, workspace }) => {
  await workspace.api.post("/presence", { away: true });
  const slow = await computer.slowCommand();
  codex.model.script(call("exec_command", { cmd: slow.command, yield_time_ms: 30_000 }), "Finished alone.");
  const flags = ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"];
  const printed = computer.run(codex.program, "exec", ...flags, "Get to work");
  const agent = await workspace.onlyAgent({ kind: "codex", state: "working" });
  expect(agent.abilities ?? []).not.toContain("requests");
  await slow.finish();
  expect(await printed).toContain("Finished alone.");
  await expect.poll(() => workspace.api.items("/agents")).toEqual([]);
});

test.describe("with the server stopped", () => {
  test.use({ ownServer: true });

  for (const daemon of [true, false]) {
    test(`it works as usual ${daemon ? "in its daemon" : "with no daemon @slow"}`, async ({
      codex,
      computer,
      server,
    }) => {
      await server.stop();
      await codex.start([shell("touch allowed.txt"), "The file is there."], { daemon });
      await codex.answer(permissionPrompt, "y");
      await computer.gets("allowed.txt");
      await codex.terminal.shows("The file is there.");
      await codex.showsNoSignOfHooks();
    });
  }
});
