import {
  agentLinks,
  bash,
  button,
  cards,
  chat,
  expect,
  openChat,
  permissionPrompt,
  press,
  test,
} from "../../harness/index.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("Allow runs the command that the terminal is asking about too", async ({ claude, computer, page, workspace }) => {
  await claude.start(["Ready."]);
  const agent = await openChat(page, workspace);
  const listed = agentLinks(page).filter({ hasText: agent.name });
  expect(agent).toMatchObject({ kind: "claude-code", project: "storefront", branch: "main" });
  // An agent is idle before its first turn too.
  await expect(chat(page)).toContainText("Ready.");
  await expect(listed).toContainText("Idle");

  claude.model.script(bash("touch allowed.txt"), "The file is there.");
  await claude.submit("Make a file");
  await expect(cards(page, "open")).toContainText("touch allowed.txt");
  await expect(listed).toContainText("Needs approval");
  await claude.terminal.shows(permissionPrompt);
  expect(computer.has("allowed.txt")).toBe(false);

  await press(button(page, "Allow once"));
  await computer.gets("allowed.txt");
  await claude.terminal.hides(permissionPrompt);
  await expect(chat(page)).toContainText("The file is there.");
  await expect(listed).toContainText("Idle");
  await expect(cards(page, "delivered")).toContainText("Allowed");
  await expect(chat(page)).not.toContainText("allowed.txt");
  await expect(chat(page)).not.toContainText("Make a file");
});

test("Deny with feedback stops the command and tells the model", async ({ claude, computer, page, workspace }) => {
  const feedback = 'Don\'t: use "make files" instead. 日本語も';
  const call = bash("touch denied.txt");
  await claude.start([call, "I will use make."]);
  await openChat(page, workspace);

  await press(button(page, "Deny with feedback"));
  await page.getByRole("textbox", { name: "Feedback" }).fill(feedback);
  await press(button(page, "Send and deny"));

  expect(await claude.model.resultOf(call)).toEqual({ isError: true, text: expect.stringContaining(feedback) });
  await expect(chat(page)).toContainText("I will use make.");
  await expect(cards(page, "delivered")).toContainText("Denied");
  expect(computer.has("denied.txt")).toBe(false);
});

test("Allow for this session stops the second prompt, and no other", async ({ claude, computer, page, workspace }) => {
  await claude.start([bash("git init -q one"), bash("git init -q two"), bash("touch other.txt")]);
  await openChat(page, workspace);

  const forSession = button(page, /^Allow for this session/);
  await expect(forSession).toContainText("git init *");
  await press(forSession);

  await expect(cards(page, "open")).toContainText("touch other.txt");
  await expect(page.getByRole("article")).toHaveCount(2);
  expect(["one", "two", "other.txt"].filter(computer.has)).toEqual(["one", "two"]);
  expect(computer.has(".claude/settings.local.json")).toBe(false);
});

test("Always in this project is stored in Claude Code's own settings", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  const again = bash("git init -q two");
  await claude.start([bash("git init -q one"), again]);
  await openChat(page, workspace);

  await press(button(page, /^Always in this project/));

  expect(await claude.model.resultOf(again)).toMatchObject({ isError: false });
  const settings = JSON.parse(await computer.read(".claude/settings.local.json"));
  expect(settings.permissions.allow).toEqual(["Bash(git init *)"]);
});

test("two identical calls are answered one by one", async ({ claude, computer, page, workspace }) => {
  const calls = [bash("echo ran >> runs.txt"), bash("echo ran >> runs.txt")];
  await claude.start([calls, "One ran."]);
  await openChat(page, workspace);

  await press(button(cards(page, "open").first(), "Allow once"));
  await expect(cards(page, "delivered")).toHaveCount(1);
  await press(button(cards(page, "open"), "Deny"));

  await expect(chat(page)).toContainText("One ran.");
  await expect(cards(page, "delivered")).toContainText(["Allowed", "Denied"]);
  expect(await computer.read("runs.txt")).toBe("ran\n");
});
