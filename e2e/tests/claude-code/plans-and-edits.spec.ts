import { button, cards, expect, openChat, phone, press, test, tool } from "../../harness/index.ts";

test.use(phone);
test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

test("a plan is sent back with feedback, and the next is approved", async ({ claude, computer, page, workspace }) => {
  const [first, second] = [tool("ExitPlanMode", {}), tool("ExitPlanMode", {})];
  const write = tool("Write", { file_path: computer.path("login.html"), content: "<form></form>\n" });
  await claude.startPlanning("# Plan\n\n1. Add a **login** page.\n", [first, second, write]);
  await openChat(page, workspace);

  await expect(cards(page, "open")).toContainText("1. Add a **login** page.");
  await press(button(page, "Keep planning"));
  await page.getByRole("textbox", { name: "Feedback" }).fill("Plan the tests too.");
  await press(button(page, "Send and keep planning"));
  expect(await claude.model.resultOf(first)).toEqual({
    isError: true,
    text: expect.stringContaining("Plan the tests too."),
  });

  await expect(cards(page, "delivered")).toHaveCount(1);
  await press(button(page, "Approve plan"));
  expect(await claude.model.resultOf(second)).toEqual({
    isError: false,
    text: expect.stringMatching(/approved your plan[\s\S]*Add a \*\*login\*\* page/),
  });

  // Approving a plan doesn't approve its edits.
  await expect(cards(page, "open")).toContainText("login.html");
  await expect(cards(page, "delivered")).toHaveCount(2);
  expect(computer.has("login.html")).toBe(false);
});

test("an Edit is approved from its diff", async ({ claude, computer, page, workspace }) => {
  await computer.write("src/config.py", "PORT = 8080\nDEBUG = True\nWORKERS = 4\n");
  const file_path = computer.path("src/config.py");
  const edit = tool("Edit", { file_path, old_string: "True", new_string: "False" });
  await claude.start([tool("Read", { file_path }), edit]);
  await openChat(page, workspace);

  const card = cards(page, "open");
  await expect(card).toContainText(/src\/config\.py.*PORT = 8080.*DEBUG = True.*DEBUG = False.*WORKERS = 4/s);
  await expect(card.getByText("src/config.py", { exact: true })).toBeVisible();
  await press(button(card, "Allow once"));

  expect(await claude.model.resultOf(edit)).toMatchObject({ isError: false });
  expect(await computer.read("src/config.py")).toBe("PORT = 8080\nDEBUG = False\nWORKERS = 4\n");
});

test("Allow for this session covers that file alone", async ({ claude, computer, page, workspace }) => {
  const write = (name: string, content: string) => tool("Write", { file_path: computer.path(name), content });
  await claude.start([write("notes.md", "One"), write("notes.md", "Two"), write("other.md", "Three")]);
  await openChat(page, workspace);

  await press(button(page, /^Allow for this session/));

  await expect(cards(page, "open")).toContainText("other.md");
  expect(await computer.read("notes.md")).toBe("Two");
});

test("Claude Code's offer to accept edits stops the next edit's prompt", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await claude.start(
    ["a.txt", "b.txt"].map((name) => tool("Write", { file_path: computer.path(name), content: name })),
  );
  await openChat(page, workspace);

  await press(button(page, /accept.* edits/i));

  await computer.gets("b.txt");
  await expect(page.getByRole("article")).toHaveCount(1);
});
