import { permissionPrompt, test } from "../../harness/codex.ts";
import { button, cards, chat, expect, openChat, press, sendMessage } from "../../harness/index.ts";
import { call, patch, shell } from "../../harness/openai-model.ts";

test.beforeEach(({ computer, workspace }) => computer.connect(workspace, { agents: "codex" }));

test("commands and patches are answered in the app while the terminal asks too", async ({
  codex,
  computer,
  page,
  workspace,
}) => {
  await computer.write("price.txt", "apples\n10\npears\n");
  await computer.write("old.txt", "obsolete\n");
  const change = patch("*** Update File: price.txt", "@@", " apples", "-10", "+12", "*** Delete File: old.txt");
  await codex.start([change, shell(`echo "it's $HOME" > allowed.txt`), shell("touch denied.txt"), "All over."]);
  expect(await openChat(page, workspace)).toMatchObject({ kind: "codex", project: "storefront", branch: "main" });

  await expect(cards(page, "open")).toContainText(/old\.txt.*obsolete.*price\.txt.*10.*12/s);
  await codex.terminal.shows(permissionPrompt);
  await press(button(page, "Allow once"));

  await expect(cards(page, "open")).toContainText(`echo "it's $HOME" > allowed.txt`);
  expect(await computer.read("price.txt")).toBe("apples\n12\npears\n");
  expect([computer.has("old.txt"), computer.has("allowed.txt")]).toEqual([false, false]);
  await press(button(page, "Allow once"));
  await computer.gets("allowed.txt");

  await expect(cards(page, "open")).toContainText("touch denied.txt");
  await press(button(page, "Deny with feedback"));
  await page.getByRole("textbox", { name: "Feedback" }).fill('Use "make files". 日本語も');
  await press(button(page, "Send and deny"));
  await codex.model.hears('Use "make files". 日本語も');
  await expect(chat(page)).toContainText("All over.");
  await expect(cards(page, "delivered")).toContainText(["Allowed", "Allowed", "Denied"]);
  expect(computer.has("denied.txt")).toBe(false);
  await codex.terminal.hides(permissionPrompt);
  await workspace.onlyAgent({ state: "idle" });
});

test("the terminal can answer first, with nobody in the app", async ({ codex, computer, workspace }) => {
  const slow = await computer.slowCommand();
  await codex.start([shell(slow.command, { yield_time_ms: 30_000 }), shell("touch refused.txt")]);
  const first = await workspace.onlyRequest({ summary: slow.command });
  await codex.answer(permissionPrompt, "y");
  await workspace.expectRequest(first.id, { state: "moved_on" });
  await slow.finish();

  const second = await workspace.onlyRequest({ summary: "touch refused.txt" });
  await workspace.expectRequest(first.id, { state: "moved_on", why: "terminal_allowed" });
  await codex.answer("$ touch refused.txt", "Escape");
  await workspace.expectRequest(second.id, { state: "moved_on" });
  await workspace.onlyAgent({ state: "idle" });
  expect(computer.has("refused.txt")).toBe(false);
  await codex.showsNoSignOfHooks();
});

test("a message wakes it, a question is answered, and Stop ends its turn", async ({
  codex,
  computer,
  page,
  workspace,
}) => {
  const slow = await computer.slowCommand();
  await codex.start(["Ready."]);
  await openChat(page, workspace);
  await expect(chat(page)).toContainText("Ready.");

  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: `Use ${label}` }));
  codex.model.script(
    call("update_plan", { plan: [{ step: "Pick a database", status: "in_progress" }] }),
    call("request_user_input", { questions: [{ id: "db", header: "Data", question: "Which one?", options }] }),
    shell(slow.command, { yield_time_ms: 30_000 }),
  );
  await sendMessage(page, "Add a database");
  await codex.model.hears('<beckon-message from="Maya" own="true">\nAdd a database\n</beckon-message>');
  await expect(page.getByText("Pick a database").first()).toBeVisible();
  await codex.terminal.shows("Which one?");
  await press(button(cards(page, "open"), /^SQLite/));
  await codex.model.hears('{"answers":{"db":{"answers":["SQLite"]}}}');

  await expect(cards(page, "delivered")).toContainText("SQLite");
  await codex.answer(permissionPrompt, "y");
  await slow.started();
  await button(page, "Stop").click();
  await codex.terminal.shows("interrupted");
  await workspace.onlyAgent({ state: "idle" });
  await slow.finish();

  await codex.submit("Try again", { refuse: "The quota is spent" });
  await workspace.onlyAgent({ state: "error" });
  await expect(chat(page)).toContainText("The quota is spent");
});

test("a file allowed for the session is changed again with no card @slow", async ({ codex, computer, workspace }) => {
  await codex.start([patch("*** Add File: a.txt", "+1"), patch("*** Update File: a.txt", "@@", "-1", "+2"), "Twice."]);
  const { id } = await workspace.onlyRequest({ summary: "a.txt" });
  await workspace.api.post(`/requests/${id}/answer`, { decision: "allow", scope: "session" });
  await codex.terminal.shows("Twice.");
  expect(await computer.read("a.txt")).toBe("2\n");
});

test("a subagent's request races the terminal, and outlives its parent's turn @slow", async ({
  codex,
  computer,
  workspace,
}) => {
  await codex.start([codex.model.subagent(shell("touch helped.txt")), "It is on its way."]);
  const request = await workspace.onlyRequest({ summary: "touch helped.txt", complete: true });
  expect(request.call.subagent).toBeTruthy();
  await codex.terminal.shows(permissionPrompt);
  await codex.terminal.shows("It is on its way.");
  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "allow" });
  await computer.gets("helped.txt");
  await workspace.onlyAgent({ state: "idle" });
});

test("quitting the terminal ends the agent once the daemon lets go of it @slow", async ({ codex, workspace }) => {
  await codex.start(["Ready."]);
  await codex.terminal.shows("Ready.");
  await workspace.onlyAgent({ state: "idle" });
  await codex.submit("/quit");
  await expect.poll(() => workspace.api.items("/agents"), { timeout: 120_000 }).toEqual([]);
});
