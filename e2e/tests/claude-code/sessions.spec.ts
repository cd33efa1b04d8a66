import { agentLinks, bash, cards, chat, expect, openChat, test } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("a session that is left and resumed is the same agent", async ({ claude, computer, page, workspace }) => {
  await claude.start(["Before leaving."]);
  const { id, name } = await openChat(page, workspace);
  await expect(chat(page)).toContainText("Before leaving.");

  await claude.submit("/exit");
  await claude.terminal.exits();
  await expect(agentLinks(page).filter({ hasText: name })).toHaveCount(0);
  await expect.poll(() => computer.beckonProcesses()).toEqual([]);

  await claude.start(["After resuming."], { args: ["--continue"] });
  await expect(chat(page)).toContainText("After resuming.");
  await expect(chat(page)).not.toContainText("Before leaving.");
  await workspace.onlyAgent({ id, name, state: "idle" });
});

for (const command of ["/clear", "/compact"]) {
  test(`${command} leaves one agent, which can still be answered`, async ({ claude, computer, workspace }) => {
    await claude.start(["Ready."]);
    await claude.terminal.shows("Ready.");
    await workspace.onlyAgent({ state: "idle" });

    await claude.submit(command);
    await (command === "/clear" ? claude.terminal.hides("Ready.") : claude.terminal.shows("Compacted"));
    claude.model.script(bash("touch after.txt"));
    await claude.submit("Make a file");

    const request = await workspace.onlyRequest();
    await workspace.onlyAgent({ id: request.agent_id, state: "needs_you" });
    await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });
    await computer.gets("after.txt");
  });
}

test("a killed process ends its agent, closes its card and leaves nothing running", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await claude.start([bash("touch never.txt")]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();
  const request = await workspace.onlyRequest();

  process.kill(claude.terminal.pid, "SIGKILL");

  await expect(cards(page, "open")).toHaveCount(0);
  await expect.poll(() => workspace.api.items("/agents")).toEqual([]);
  await workspace.expectRequest(request.id, { state: "moved_on", why: "agent_gone" });
  await expect.poll(() => computer.beckonProcesses()).toEqual([]);
});

test("an error of the model's shows as the agent's state", async ({ claude, page, workspace }) => {
  await claude.start([{ refuse: "The credit has run out." }]);
  await openChat(page, workspace);

  await workspace.onlyAgent({ state: "error" });
  await expect(chat(page)).toContainText("The credit has run out.");
});
