import { bash, button, chat, expect, openChat, phone, press, sendMessage, test, tool } from "../../harness/index.ts";

test.use(phone);
test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

const allowSlowCommand = { args: ["--allowedTools", "Bash(sh slow.sh)"] };

/** The texts of the messages in what the model was sent. */
const messagesIn = (heard: string) =>
  [...heard.matchAll(/<beckon-message from="Maya" own="true">\s*(.*?)\s*<\/beckon-message>/gs)].map(
    (match) => match[1],
  );

test("each message wakes an idle session once", async ({ claude, page, workspace }) => {
  await claude.start(["Ready.", "They pass.", "Committed."]);
  const agent = await openChat(page, workspace);
  await expect(chat(page)).toContainText("Ready.");

  await sendMessage(page, "Run the tests");
  await expect(chat(page)).toContainText("They pass.");
  await sendMessage(page, "Then commit");
  await expect(chat(page)).toContainText("Committed.");

  expect(messagesIn(claude.model.heard())).toEqual(["Run the tests", "Then commit"]);
  const entries = await workspace.api.items(`/agents/${agent.id}/chat`);
  expect(entries.filter(({ kind }) => kind === "message").map(({ state }) => state)).toEqual([
    "delivered",
    "delivered",
  ]);
  expect(entries.filter(({ note }) => note === "instruction")).toHaveLength(1);
});

test("messages reach a working agent within its turn, once and in order", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command)], allowSlowCommand);
  await slow.started();
  await openChat(page, workspace);

  for (const text of ["Use tabs", "No, spaces"]) {
    await sendMessage(page, text);
    await expect(chat(page)).toContainText(text);
  }
  const working = claude.keepWorking();
  await slow.finish();
  await claude.model.hears("No, spaces");
  working.finish("Spaces it is.");
  await expect(chat(page)).toContainText("Spaces it is.");

  claude.model.script("Nothing else.");
  await sendMessage(page, "Anything else?");
  await expect(chat(page)).toContainText("Nothing else.");
  expect(messagesIn(claude.model.heard())).toEqual(["Use tabs", "No, spaces", "Anything else?"]);
});

test("long messages that pile up all reach the model whole", async ({ claude, computer, workspace }) => {
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command), "One.", "Two.", "Three."], allowSlowCommand);
  await slow.started();
  const agent = await workspace.onlyAgent({ state: "working" });

  const texts = [..."abcdef"].map((letter) => letter.repeat(2000));
  for (const text of texts) await workspace.api.post(`/agents/${agent.id}/messages`, { text });
  await slow.finish();
  await claude.model.hears("f".repeat(2000));
  expect(messagesIn(claude.model.heard())).toEqual(texts);
});

test("a message waits behind an open request, and can be taken back", async ({ claude, page, workspace }) => {
  await claude.start([bash("touch made.txt")]);
  await openChat(page, workspace);
  await workspace.onlyRequest();

  await sendMessage(page, "Never mind this");
  // A push can bring the message before the reply that empties the box.
  await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue("");
  await button(page, "Take back").tap();
  await expect(page.getByRole("textbox", { name: "Message" })).toHaveValue("Never mind this");
  await expect(button(page, "Take back")).toBeHidden();
  await sendMessage(page, "But mind this");
  await expect(button(page, "Take back")).toBeVisible();
  await press(button(page, "Allow once"));

  await claude.model.hears("But mind this");
  expect(messagesIn(claude.model.heard())).toEqual(["But mind this"]);
});

test("Stop ends a turn, and the next message starts another", async ({ claude, page, workspace }) => {
  const working = claude.keepWorking();
  await claude.start([]);
  await openChat(page, workspace);

  await button(page, "Stop").tap();
  await workspace.onlyAgent({ state: "idle" });
  await claude.hasNoted("idle");
  working.finish("Starting afresh.");

  await sendMessage(page, "Try another way");
  await expect(chat(page)).toContainText("Starting afresh.");
  expect(messagesIn(claude.model.heard())).toEqual(["Try another way"]);
});

test("the todo list is pinned with its current step", async ({ claude, page, workspace }) => {
  const steps = ["Write the page", "Test the page", "Ship the page"];
  const created = steps.map((subject) => tool("TaskCreate", { subject, description: subject }));
  const updates = ["completed", "in_progress"].map((status, i) => tool("TaskUpdate", { taskId: `${i + 1}`, status }));
  await claude.start([...created, ...updates], { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  await openChat(page, workspace);

  await expect(page.getByText("1/3")).toBeVisible();
  await expect(page.getByText("Test the page").first()).toBeVisible();
  await expect(chat(page)).not.toContainText("Test the page");
});
