import { bash, expect, permissionPrompt, test, tool } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

for (const mode of ["auto", "acceptEdits"] as const) {
  test(`installing Beckon adds no prompt in the mode ${mode}`, async ({ claude, computer, workspace }) => {
    const calls = [
      bash("git status"),
      tool("Read", { file_path: computer.path("README.md") }),
      tool("Write", { file_path: computer.path("notes.md"), content: "Notes\n" }),
      bash("touch made.txt"),
    ];
    await claude.start([...calls, "All four ran."], { mode });

    await claude.terminal.shows("All four ran.");
    for (const call of calls) expect(await claude.model.resultOf(call)).toMatchObject({ isError: false });
    await workspace.onlyAgent({ state: "idle" });
    expect(await workspace.api.items("/requests?state=recent")).toEqual([]);
    await claude.showsNoSignOfHooks();
  });
}

test("a scripted run neither waits for an answer nor lingers", async ({ claude, computer, workspace }) => {
  const call = bash("touch scripted.txt");
  await claude.start([call, "It was refused."], { args: ["--print"] });

  await claude.terminal.exits();

  expect(await claude.model.resultOf(call)).toMatchObject({ isError: true });
  expect(computer.has("scripted.txt")).toBe(false);
  expect(await workspace.api.items("/requests?state=recent")).toEqual([]);
});

test("with a revoked key, Claude Code works as usual", async ({ claude, computer, workspace }) => {
  const [key] = await workspace.api.items("/keys");
  await workspace.api.delete(`/keys/${key.id}`);
  await claude.start([bash("touch made.txt"), "The file is there."]);

  await claude.answer(permissionPrompt, "1");

  await claude.terminal.shows("The file is there.");
  expect(computer.has("made.txt")).toBe(true);
  await claude.showsNoSignOfHooks();
});
