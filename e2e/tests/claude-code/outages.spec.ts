import { bash, button, cards, chat, expect, openChat, permissionPrompt, press, test } from "../../harness/index.ts";

test.use({ ownServer: true });
test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("with the server stopped, Claude Code works as usual, and Beckon catches up", async ({
  claude,
  computer,
  server,
  workspace,
}) => {
  await server.stop();
  await claude.start([
    bash("touch own.txt"),
    claude.model.subagent(bash("touch helper.txt")),
    "Waiting.",
    "Both are there.",
  ]);

  await claude.answer("touch own.txt\n╌", "1");
  await computer.gets("own.txt");
  await claude.answer("touch helper.txt\n╌", "1");
  await computer.gets("helper.txt");
  await claude.terminal.shows("Both are there.");
  await claude.showsNoSignOfHooks();

  await server.start();
  await workspace.onlyAgent({ state: "idle" });
  expect(await workspace.api.items("/requests?state=open")).toEqual([]);
});

test("an open request survives a restart of the server", async ({ claude, computer, page, server, workspace }) => {
  await claude.start([bash("touch survived.txt"), "The file is there."]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();

  await server.stop();
  await server.start();
  await press(button(page, "Allow once"));

  await computer.gets("survived.txt");
  await expect(cards(page, "delivered")).toBeVisible();
  await expect(chat(page)).toContainText("The file is there.");
});

test("with every push lost, the answer still arrives", async ({ claude, computer, server, workspace }) => {
  await server.setFaults({ drop_pushes: true });
  await claude.start([bash("touch polled.txt")]);
  const request = await workspace.onlyRequest();

  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });

  await computer.gets("polled.txt");
  await workspace.expectRequest(request.id, { state: "delivered" });
});

test("an expired request leaves the terminal's prompt, and can be asked again", async ({
  claude,
  computer,
  page,
  server,
  workspace,
}) => {
  await claude.start([bash("touch late.txt")]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();
  // Its record lags behind the card, though never by the hour that passes here.
  await claude.hasNoted("waiting");

  await server.advance(60 * 60 + 1);
  await expect(cards(page, "expired")).toBeVisible();
  await claude.terminal.shows(permissionPrompt);
  expect(computer.has("late.txt")).toBe(false);

  await press(button(page, "Ask again"));
  await press(button(page, "Allow once"));
  await computer.gets("late.txt");
});
