import { bash, expect, permissionPrompt, test, tool } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("Stop at a prompt refuses the call, and a message starts the next turn", async ({
  claude,
  computer,
  workspace,
}) => {
  await claude.start([bash("touch made.txt"), "Back again."]);
  const request = await workspace.onlyRequest();
  await claude.terminal.shows(permissionPrompt);

  await workspace.api.post(`/agents/${request.agent_id}/stop`, {});
  await claude.terminal.hides(permissionPrompt);
  await workspace.onlyAgent({ state: "idle" });
  await workspace.expectRequest(request.id, { state: "moved_on" });
  expect(claude.model.requests).toHaveLength(1);

  await workspace.api.post(`/agents/${request.agent_id}/messages`, { text: "Carry on" });
  await claude.terminal.shows("Back again.");
  expect(computer.has("made.txt")).toBe(false);
});

test("a message wakes a session whose command was interrupted", async ({ claude, computer, workspace }) => {
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command)], { args: ["--allowedTools", "Bash(sh slow.sh)"] });
  await slow.started();
  await claude.terminal.press("Escape");
  const agent = await workspace.onlyAgent({ state: "idle" });

  await workspace.api.post(`/agents/${agent.id}/messages`, { text: "Try another way" });
  await claude.model.hears("Try another way");
});

test("typing in the terminal takes back a subagent's held request", async ({ claude, workspace }) => {
  await workspace.api.post("/presence", { away: true });
  await claude.start([claude.model.subagent(bash("touch helper.txt"))]);
  const request = await workspace.onlyRequest();
  await claude.terminal.shows("Beckon is waiting");

  // The system notes a terminal's input only every eight seconds.
  const afterAKey = async () => {
    await claude.terminal.press("BSpace");
    return claude.terminal.screen();
  };
  await expect.poll(afterAKey, { intervals: [500] }).toMatch(permissionPrompt);
  await claude.terminal.hides("Beckon is waiting");
  await workspace.expectRequest(request.id, { state: "moved_on", why: "handed_over" });
});

test("an edit does what its diff shows", async ({ claude, computer, workspace }) => {
  await computer.write("list.txt", "one\r\ntwo\r\nthree\r\n");
  const file_path = computer.path("list.txt");
  const edit = tool("Edit", { file_path, old_string: "two", new_string: "" });
  await claude.start([tool("Read", { file_path }), edit]);
  const request = await workspace.onlyRequest();
  expect(request.call.changes[0].diff).toBe("@@ -1,3 +1,2 @@\n one\n-two\n three\n");

  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });
  await claude.model.resultOf(edit);
  expect(await computer.read("list.txt")).toBe("one\r\nthree\r\n");
});
