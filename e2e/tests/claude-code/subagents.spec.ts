import { bash, button, cards, expect, openChat, permissionPrompt, press, test } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("a subagent's request is answered in the app while the runner is Away", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await page.goto(workspace.path);
  await page.getByRole("switch", { name: "Away" }).click();
  await expect.poll(() => workspace.person.api.get("/v1/me")).toMatchObject({ workspaces: [{ away: true }] });

  await claude.start([claude.model.subagent(bash("touch helper.txt")), "A helper is on it."]);
  await openChat(page, workspace);

  // The parent's turn is over, and the request outlives it.
  await expect(page.getByText("A helper is on it.")).toBeVisible();
  await expect(cards(page, "open")).toContainText("touch helper.txt");
  await expect(cards(page, "open")).toContainText("general-purpose");
  await claude.terminal.shows(/Beckon/);
  await press(button(page, "Allow once"));
  await computer.gets("helper.txt");
  await expect(cards(page, "delivered")).toBeVisible();
});

test("a subagent's request reaches the terminal while the runner is there", async ({ claude, computer, workspace }) => {
  await claude.start(["Ready."]);
  await claude.terminal.shows("Ready.");
  claude.model.script(claude.model.subagent(bash("touch helper.txt")));
  await claude.submit("Get some help");

  await claude.terminal.shows(permissionPrompt);
  await workspace.onlyAgent({ state: "needs_you" });
  expect(await workspace.api.items("/requests?state=open")).toEqual([]);
  await claude.answer(permissionPrompt, "1");
  await computer.gets("helper.txt");
});

test("a held request goes to the terminal when the runner is back", async ({ claude, workspace }) => {
  await workspace.api.post("/presence", { away: true });
  await claude.start([claude.model.subagent(bash("touch helper.txt"))]);
  const request = await workspace.onlyRequest();
  expect(await claude.terminal.screen()).not.toMatch(permissionPrompt);

  await workspace.api.post("/presence", { away: false });

  await claude.terminal.shows(permissionPrompt);
  await workspace.expectRequest(request.id, { state: "moved_on", why: "handed_over" });
});
