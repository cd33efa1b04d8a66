import { bash, button, cards, chat, expect, openChat, permissionPrompt, press, test } from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("Yes in the terminal closes the card while the command still runs", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command), "It ran."]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();
  // The hook can tell of a Yes only if it has first seen this.
  await claude.hasNoted("waiting");

  await claude.answer(permissionPrompt, "1");
  await slow.started();
  await expect(cards(page, "moved_on")).toContainText("terminal");
  await expect(button(page, "Allow once")).toBeHidden();
  await workspace.onlyAgent({ state: "working" });

  await slow.finish();
  await expect(chat(page)).toContainText("It ran.");
});

for (const [name, keys] of Object.entries({ No: ["Up", "Enter"], Esc: ["Escape"] })) {
  test(`${name} in the terminal closes the card and leaves the agent idle`, async ({
    claude,
    computer,
    page,
    workspace,
  }) => {
    await claude.start([bash("touch refused.txt")]);
    await openChat(page, workspace);
    await expect(cards(page, "open")).toBeVisible();

    await claude.answer(permissionPrompt, ...keys);

    await expect(cards(page, "moved_on")).toContainText("terminal");
    await workspace.onlyAgent({ state: "idle" });
    expect(computer.has("refused.txt")).toBe(false);
  });
}

test("a Deny that the hook hands over after the terminal's Yes is corrected", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  // With a file in this folder's place, nothing tells the waiting hook of the Yes.
  await computer.write("../.claude/sessions", "");
  const slow = await computer.slowCommand();
  const call = bash(slow.command);
  await claude.start([call]);
  await openChat(page, workspace);
  const request = await workspace.onlyRequest();

  await claude.answer(permissionPrompt, "1");
  await slow.started();
  await press(button(page, "Deny"));
  await expect(cards(page, "open").or(cards(page, "answered"))).toHaveCount(0);
  await slow.finish();

  expect(await claude.model.resultOf(call)).toMatchObject({ isError: false });
  await expect(cards(page, "moved_on")).toContainText("terminal");
  await workspace.expectRequest(request.id, { state: "moved_on", why: "terminal_allowed" });
});

test("a Deny that the hook finds after the terminal's Yes isn't handed over", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command)]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();
  await claude.hasNoted("waiting");
  await claude.asks(permissionPrompt);

  const thaw = await computer.freezeBeckon();
  await claude.terminal.press("1");
  await slow.started();
  await claude.hasNoted("busy");
  await press(button(page, "Deny"));
  await expect(cards(page, "answered")).toBeVisible();
  await thaw();

  await expect(cards(page, "moved_on")).toContainText("terminal");
});
