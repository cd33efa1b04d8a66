import { button, cards, expect, openChat, phone, press, test, tool } from "../../harness/index.ts";

// Each question is asked twice, and answered alike in the terminal and in the app: the model must get the same.
// The terminal waits for the request, since an answer that comes before it leaves no card.

test.use(phone);

const question = (header: string, text: string, labels: string[], multiSelect = false) => ({
  header,
  question: text,
  multiSelect,
  options: labels.map((label) => ({ label, description: "One way to go" })),
});

const twice = (...questions: object[]) => [0, 1].map(() => tool("AskUserQuestion", { questions }));

test("one tap answers a single choice as the terminal would, with the uncut label", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await computer.connect(workspace, { detail: "summary" });
  const long = `Postgres, with "pgvector" ${"and more ".repeat(8)}at last`;
  const [inTerminal, inApp] = twice(question("Database", "Which database?", ["SQLite", long]));
  await claude.start([inTerminal, inApp]);
  await workspace.onlyRequest();
  await claude.answer("Which database?", "2");
  const expected = await claude.model.resultOf(inTerminal);
  await openChat(page, workspace);
  await expect(cards(page, "moved_on")).toBeVisible();

  await expect(cards(page, "open")).not.toContainText("at last");
  await press(button(cards(page, "open"), /Postgres, with/));

  expect(await claude.model.resultOf(inApp)).toEqual(expected);
  expect(expected.text).toContain(long);
  await expect(cards(page, "delivered")).toContainText("Postgres, with");
});

test("a form with commas, quotes and free text is answered as the terminal would", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await computer.connect(workspace);
  const [ownName, ownCheck] = ['Basket, or "Bag"', "Sizes, <gzipped>"];
  const [inTerminal, inApp] = twice(
    question("Name", "What shall it be called?", ["Cart", "Trolley"]),
    question("Checks", "Which checks?", ["Lint, strict", "Types", 'The "smoke" tests'], true),
  );
  await claude.start([inTerminal, inApp]);
  await workspace.onlyRequest();
  await claude.answer("What shall it be called?", "3");
  await claude.terminal.shows("❯ 3.");
  await claude.submit(ownName);
  await claude.answer("Which checks?", "1");
  await claude.terminal.shows("[✔] Lint");
  await claude.terminal.press("3");
  for (const row of [2, 3, 4]) {
    await claude.terminal.press("Down");
    await claude.terminal.shows(`❯ ${row}.`);
  }
  await claude.terminal.type(ownCheck);
  await claude.answer(ownCheck, "Down");
  await claude.answer(/❯ +Submit/, "Enter");
  await claude.answer("Submit answers", "Enter");
  const expected = await claude.model.resultOf(inTerminal);
  await openChat(page, workspace);
  await expect(cards(page, "moved_on")).toBeVisible();

  const card = cards(page, "open");
  const ownAnswers = card.getByRole("textbox", { name: /^Your own answer/ });
  await ownAnswers.first().fill(ownName);
  await expect(button(card, "Send answers")).toBeDisabled();
  await press(card.getByRole("checkbox", { name: "Lint, strict" }));
  await press(card.getByRole("checkbox", { name: "smoke" }));
  await ownAnswers.last().fill(ownCheck);
  await press(button(card, "Send answers"));

  expect(await claude.model.resultOf(inApp)).toEqual(expected);
  for (const part of [ownName, ownCheck, "Lint, strict", "smoke"]) expect(expected.text).toContain(part);
});
