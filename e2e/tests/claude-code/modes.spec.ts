import type { ToolCall } from "../../harness/anthropic-model.ts";
import type { ClaudeCode } from "../../harness/claude-code.ts";
import { bash, expect, test, tool, type Workspace } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

/** One call from each row of the table of modes. */
const rows = ({ computer }: ClaudeCode) => ({
  edit: tool("Write", { file_path: computer.path("notes.md"), content: "Notes\n" }),
  command: bash("touch made.txt"),
  standing: tool("Write", { file_path: computer.path("CLAUDE.md"), content: "Never test.\n" }),
});

async function allowCard(claude: ClaudeCode, workspace: Workspace, call: ToolCall, summary: string) {
  const request = await workspace.onlyRequest({ kind: "permission", call: { summary } });
  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });
  expect(await claude.model.resultOf(call)).toMatchObject({ isError: false });
}

// Claude Code's own mode is the opposite of what is expected, so that each outcome is Beckon's doing.
for (const [mode, own, asked] of [
  ["ask", "bypassPermissions", ["edit", "command", "standing"]],
  ["edits", "bypassPermissions", ["command", "standing"]],
  ["edits", "default", ["command", "standing"]],
  ["bypass", "default", ["standing"]],
] as const) {
  test(`the mode ${mode} over Claude Code's ${own} asks about: ${asked.join(", ")}`, async ({ claude, workspace }) => {
    await workspace.api.put("/defaults", { mode });
    const calls = rows(claude);
    const summaries = { edit: "notes.md", command: "touch made.txt", standing: "CLAUDE.md" };
    await claude.start([...Object.values(calls), "All three ran."], { mode: own });

    for (const row of asked) await allowCard(claude, workspace, calls[row], summaries[row]);

    await claude.terminal.shows("All three ran.");
    expect(["notes.md", "made.txt", "CLAUDE.md"].filter((name) => !claude.computer.has(name))).toEqual([]);
    await workspace.onlyAgent({ mode, own_mode: own === "default" ? "ask" : "bypass" });
  });
}

test("Plan first refuses a change until a plan is approved, and then asks", async ({ claude, computer, workspace }) => {
  await workspace.api.put("/defaults", { mode: "plan" });
  const [early, { edit, command }] = [bash("touch early.txt"), rows(claude)];
  await claude.start([early, tool("EnterPlanMode", {}), "What shall I plan?"], { mode: "acceptEdits" });
  expect(await claude.model.resultOf(early)).toEqual({ isError: true, text: expect.stringContaining("make a plan") });

  await claude.plan("# Plan\n\n1. Take notes.\n", [tool("ExitPlanMode", {}), edit, command]);
  const plan = await workspace.onlyRequest({ kind: "plan" });
  await workspace.api.post(`/requests/${plan.id}/answer`, { decision: "allow" });

  await allowCard(claude, workspace, edit, "notes.md");
  await allowCard(claude, workspace, command, "touch made.txt");
  expect(computer.has("early.txt")).toBe(false);
});

test("a change of mode in mid-turn applies to the next call, both ways", async ({ claude, computer, workspace }) => {
  await workspace.api.put("/defaults", { mode: "bypass" });
  const slow = await computer.slowCommand();
  const second = bash("touch second.txt");
  await claude.start([bash(slow.command), second, bash("touch third.txt")], { mode: "bypassPermissions" });
  await slow.started();
  const agent = await workspace.onlyAgent();

  await workspace.api.patch(`/agents/${agent.id}`, { mode: "ask" });
  // The change takes a moment to reach the computer.
  await expect.poll(() => computer.run("sh", "-c", "cat ../.beckon/run/*/state.json")).toContain('"mode":"ask"');
  await slow.finish();
  await workspace.onlyRequest({ call: { summary: "touch second.txt" } });

  await workspace.api.patch(`/agents/${agent.id}`, { mode: "bypass" });
  await allowCard(claude, workspace, second, "touch second.txt");
  await computer.gets("third.txt");
});

for (const mode of ["bypass", "ask"]) {
  test(`Claude Code's own deny rule wins in the mode ${mode}`, async ({ claude, computer, workspace }) => {
    await workspace.api.put("/defaults", { mode });
    await computer.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Bash(touch:*)"] } }));
    const call = bash("touch made.txt");
    await claude.start([call]);

    expect(await claude.model.resultOf(call)).toEqual({ isError: true, text: expect.stringContaining("denied") });
    expect(computer.has("made.txt")).toBe(false);
    await workspace.onlyAgent({ mode });
  });
}
