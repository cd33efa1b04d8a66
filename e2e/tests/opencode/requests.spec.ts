import { button, cards, chat, expect, openChat, press, sendMessage, tool } from "../../harness/index.ts";
import { permissionPrompt, shell, test } from "../../harness/opencode.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace, { agents: "opencode" }));

test("an edit, commands, a question and a message are answered from the app, and Stop ends the turn", async ({
  computer,
  model,
  opencode,
  page,
  workspace,
}) => {
  await computer.write("price.txt", "  apples\n    10\n  pears\n");
  const edit = tool("edit", { filePath: computer.path("price.txt"), oldString: "10", newString: "12" });
  const denied = shell("touch denied.txt");
  await opencode.start([edit, shell(`echo "it's $HOME" > allowed.txt`), denied, "All over."]);
  expect(await openChat(page, workspace)).toMatchObject({ kind: "opencode", project: "storefront", branch: "main" });

  await expect(cards(page, "open")).toContainText(/price\.txt.*apples.*10.*12.*pears/s);
  await opencode.terminal.shows(permissionPrompt);
  await press(button(page, "Allow once"));

  await expect(cards(page, "open")).toContainText(`echo "it's $HOME" > allowed.txt`);
  expect(await computer.read("price.txt")).toBe("  apples\n    12\n  pears\n");
  expect(computer.has("allowed.txt")).toBe(false);
  await press(button(page, "Allow once"));
  await computer.gets("allowed.txt");

  await expect(cards(page, "open")).toContainText("touch denied.txt");
  await press(button(page, "Deny with feedback"));
  await page.getByRole("textbox", { name: "Feedback" }).fill('Use "make files". 日本語も');
  await press(button(page, "Send and deny"));
  expect((await model.resultOf(denied)).text).toContain('Use "make files". 日本語も');
  await expect(chat(page)).toContainText("All over.");
  await expect(cards(page, "delivered")).toContainText(["Allowed", "Allowed", "Denied"]);
  expect(computer.has("denied.txt")).toBe(false);
  await opencode.terminal.hides(permissionPrompt);
  await workspace.onlyAgent({ state: "idle" });

  const slow = await computer.slowCommand();
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: `Use ${label}` }));
  const question = tool("question", { questions: [{ header: "Data", question: "Which one?", options }] });
  const todos = [{ content: "Pick a database", status: "in_progress", priority: "high" }];
  model.script(tool("todowrite", { todos }), question, shell(slow.command));
  await sendMessage(page, "Add a database");
  await model.hears('<beckon-message from="Maya" own="true">\nAdd a database\n</beckon-message>');
  await expect(page.getByText("Pick a database").first()).toBeVisible();
  await opencode.terminal.shows("Which one?");
  await press(button(cards(page, "open"), /^SQLite/));
  expect((await model.resultOf(question)).text).toContain('"Which one?"="SQLite"');

  // The terminal is first, and the card closes while the command still runs.
  const request = await workspace.onlyRequest({ summary: slow.command });
  await opencode.answer(permissionPrompt, "Enter");
  await slow.started();
  await workspace.expectRequest(request.id, { state: "moved_on", why: "terminal_allowed" });
  await button(page, "Stop").click();
  await opencode.terminal.shows("interrupted");
  await workspace.onlyAgent({ state: "idle" });
  await slow.finish();

  model.script({ refuse: "The quota is spent" });
  await sendMessage(page, "Try again");
  await workspace.onlyAgent({ state: "error" });
  await expect(chat(page)).toContainText("The quota is spent");
});

test("a session's rule, a subagent, a message in mid-turn, and the end @slow", async ({
  computer,
  model,
  opencode,
  workspace,
}) => {
  const slow = await computer.slowCommand();
  const { input } = model.subagent(shell("mkdir helped"), "Helped.");
  const helper = tool("task", { ...input, subagent_type: "general" });
  await computer.write(
    "opencode.json",
    JSON.stringify({ agent: { critic: { mode: "primary", prompt: "Be a critic." } } }),
  );
  await opencode.start([helper, shell("sh -c true"), shell(slow.command), "Ran twice."], "--agent", "critic");
  const agent = await workspace.onlyAgent();

  const helped = await workspace.onlyRequest({ summary: "mkdir helped", complete: true });
  await workspace.api.post(`/requests/${helped.id}/answer`, { decision: "allow" });
  await computer.gets("helped");

  const { id } = await workspace.onlyRequest({ summary: "sh -c true" });
  await workspace.api.post(`/requests/${id}/answer`, { decision: "allow", scope: "session" });
  await slow.started();
  await workspace.onlyAgent({ state: "working" });
  model.otherwise = () => shell("sh -c 'sleep 0.3'");
  await slow.finish();
  await opencode.terminal.shows("Ran twice.");
  await workspace.onlyAgent({ state: "idle" });

  await workspace.api.post(`/agents/${agent.id}/messages`, { text: "Keep going" });
  await workspace.onlyAgent({ state: "working" });
  await workspace.api.post(`/agents/${agent.id}/messages`, { text: "Mind the tests" });
  await model.hears("Mind the tests");
  expect(JSON.stringify(model.requests.at(-1).system)).toContain("Be a critic.");
  model.otherwise = () => "Minded.";
  await opencode.terminal.shows("Minded.");

  await opencode.terminal.press("C-c");
  await opencode.terminal.exits();
  await expect.poll(() => workspace.api.items("/agents"), { timeout: 90_000 }).toEqual([]);
  await expect.poll(computer.beckonProcesses).toEqual([]);
});

test("a guardrail holds a call that OpenCode would run, and Bypass all answers its prompts @slow", async ({
  computer,
  model,
  opencode,
  workspace,
}) => {
  await computer.write("opencode.json", JSON.stringify({ permission: { bash: { "*": "ask", "touch *": "allow" } } }));
  await workspace.api.patch("", { guardrails: { commands: ["touch"] } });
  await workspace.api.put("/defaults", { mode: "bypass" });
  const denied = shell("touch denied.txt");
  await opencode.start([denied, shell("touch allowed.txt"), shell("mkdir unasked"), "Over."]);
  const first = await workspace.onlyRequest({ kind: "guardrail", summary: "touch denied.txt" });
  await opencode.terminal.shows("A guardrail holds");
  await workspace.api.post(`/requests/${first.id}/answer`, { decision: "deny", feedback: "Not that one" });
  expect((await model.resultOf(denied)).text).toContain("Not that one");
  const second = await workspace.onlyRequest({ kind: "guardrail", summary: "touch allowed.txt" });
  await workspace.api.post(`/requests/${second.id}/answer`, { decision: "allow" });
  await computer.gets("unasked");
  expect([computer.has("denied.txt"), computer.has("allowed.txt")]).toEqual([false, true]);
  await workspace.onlyAgent({ state: "idle" });
});

test("a scripted run reports its state, and raises nothing @slow", async ({ computer, model, opencode, workspace }) => {
  const slow = await computer.slowCommand();
  await computer.write("opencode.json", JSON.stringify({ permission: { bash: { "*": "ask", "sh *": "allow" } } }));
  model.script(shell(slow.command), shell("touch refused.txt"));
  const running = computer.run(opencode.program, "run", "Get to work");
  await expect.poll(() => computer.has("started"), { timeout: 120_000 }).toBe(true);
  expect((await workspace.onlyAgent({ state: "working" })).abilities ?? []).toEqual([]);
  await slow.finish();
  await running;
  expect(computer.has("refused.txt")).toBe(false);
  await expect.poll(computer.beckonProcesses, { timeout: 90_000 }).toEqual([]);
  expect(await workspace.api.items("/requests")).toEqual([]);
});

test("an unattended run waits for a call that its mode holds @slow", async ({
  computer,
  model,
  opencode,
  workspace,
}) => {
  await computer.write("opencode.json", JSON.stringify({ permission: { bash: "allow" } }));
  await workspace.api.put("/profiles/nightly", { mode: "ask" });
  model.script(shell("touch made.txt"));
  const running = computer.run("beckon", "run", "--profile", "nightly", "--", opencode.program, "run", "Get to work");
  await expect.poll(() => model.requests.length, { timeout: 120_000 }).toBe(1);
  const { id } = await workspace.onlyRequest({ summary: "touch made.txt" });
  expect(computer.has("made.txt")).toBe(false);
  await workspace.api.post(`/requests/${id}/answer`, { decision: "allow" });
  await running;
  expect(computer.has("made.txt")).toBe(true);
});
