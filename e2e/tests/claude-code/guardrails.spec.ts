import { bash, button, cards, expect, openChat, press, test } from "../../harness/index.ts";

test.beforeEach(async ({ computer, workspace }) => {
  await computer.connect(workspace);
  await workspace.api.patch("", { guardrails: { commands: ["touch guarded*"] } });
});

test("a guardrail pauses an agent in its own bypass mode until it is approved", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await claude.start([bash("touch guarded.txt"), "It ran."], { mode: "bypassPermissions" });
  await openChat(page, workspace);

  await claude.terminal.shows("Beckon guardrail");
  await expect(cards(page, "open")).toContainText("touch guarded*");
  expect(computer.has("guarded.txt")).toBe(false);
  await press(button(page, "Approve to continue"));

  await computer.gets("guarded.txt");
});

test("a guardrail refuses a scripted run's command", async ({ claude, computer }) => {
  const call = bash("touch guarded.txt");
  await claude.start([call, bash("touch free.txt")], { mode: "bypassPermissions", args: ["--print"] });

  expect(await claude.model.resultOf(call)).toEqual({ isError: true, text: expect.stringContaining("guardrail") });
  await computer.gets("free.txt");
  expect(computer.has("guarded.txt")).toBe(false);
});

test.describe("with a server of its own", () => {
  test.use({ ownServer: true });

  test("a guardrail stops its command with the server down", async ({ claude, computer, server }) => {
    await claude.start([bash("touch free.txt"), "Ready."], { mode: "bypassPermissions" });
    await claude.terminal.shows("Ready.");
    await computer.hasRule("touch guarded*");
    await server.stop();

    claude.model.script(bash("touch guarded.txt"));
    await claude.submit("Carry on");

    await claude.asks("Beckon guardrail");
    expect(computer.has("guarded.txt")).toBe(false);
    await claude.terminal.press("1");
    await computer.gets("guarded.txt");
  });

  for (const mode of ["default", "bypassPermissions"] as const) {
    test(`an unattended run in ${mode} keeps to its profile, and is refused after its wait`, async ({
      claude,
      computer,
      server,
      workspace,
    }) => {
      await workspace.api.put("/profiles/nightly", { mode: "ask", allow: { commands: ["mkdir"] } });
      const [guarded, unanswered] = [bash("touch guarded.txt"), bash("touch unanswered.txt")];
      await claude.start([bash("mkdir listed"), guarded, unanswered], {
        mode,
        args: ["--print"],
        under: [`${computer.bin}/beckon`, "run", "--profile", "nightly", "--"],
      });

      const pause = await workspace.onlyRequest({ kind: "guardrail" });
      await workspace.api.post(`/requests/${pause.id}/answer`, { decision: "allow" });
      await workspace.onlyRequest({ call: { summary: "touch unanswered.txt" } });
      await server.advance(10 * 60);

      expect(await claude.model.resultOf(unanswered)).toEqual({
        isError: true,
        text: expect.stringContaining("nobody answered in time"),
      });
      await claude.terminal.exits();
      expect(["listed", "guarded.txt", "unanswered.txt"].map(computer.has)).toEqual([true, true, false]);
    });
  }
});
