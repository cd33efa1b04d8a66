import { agentLinks, button, chat, expect, sendMessage, stopClock, test } from "../../harness/index.ts";
import { database, messageBox, question } from "./samples.ts";

test("Enter sends, but not with Shift or while composing", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await messageBox(page).focus();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await browser.send("Input.insertText", { text: "日本" });
  // Safari's order: the composition has ended by the time its Enter comes.
  await browser.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("next line");
  await page.keyboard.press("Enter");
  await expect(messageBox(page)).toHaveValue("");
  expect(await agent.takeMessages()).toMatchObject([{ text: "日本\nnext line" }]);
  await expect(chat(page)).toContainText("Delivered");
});

test("text over the limit is counted and stays in the box", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await messageBox(page).fill("😀".repeat(2003));
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(messageBox(page)).toHaveAccessibleDescription("2,003 of 2,000: remove 3 characters to send it.");
  await expect(button(page, "Send")).toBeDisabled();
  await sendMessage(page, "😀".repeat(2000));
  await expect(messageBox(page)).toHaveValue("");
  expect(await agent.takeMessages()).toMatchObject([{ text: "😀".repeat(2000) }]);
});

test("a message whose reply was lost stays in the box, and arrives once when sent again", async ({
  page,
  workspace,
}) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await page.route("**/messages", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await sendMessage(page, "Rebase first");
  await expect(page.getByRole("alert")).toContainText("can't be reached");
  await expect(messageBox(page)).toHaveValue("Rebase first");
  await button(page, "Send").click();
  await expect(messageBox(page)).toHaveValue("");
  expect(await agent.takeMessages()).toHaveLength(1);
});

test("a message taken back returns to the box, and one left waiting outlives the page", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await sendMessage(page, "Drop the table");
  await expect(messageBox(page)).toHaveValue("");
  await expect(chat(page).getByText("Drop the table")).toHaveCSS("border-top-style", "dashed");
  await button(page, "Take back").click();
  await expect(chat(page)).toContainText("Taken back");
  await expect(messageBox(page)).toHaveValue("Drop the table");
  await sendMessage(page, "Keep the table");
  await expect(messageBox(page)).toHaveValue("");
  await button(page, "Stop").click();
  await expect(button(page, "Stopping…")).toBeVisible();
  await page.goto("about:blank");
  expect(await agent.takeMessages()).toMatchObject([{ text: "Keep the table" }, { kind: "stop" }]);
});

test("a quick action can be undone, and goes out even if the page is left", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.reply("Done.");
  await page.clock.install();
  await page.goto(agent.path);
  await expect(button(page, "Commit")).toBeVisible();
  await stopClock(page);
  await button(page, "Commit and push").click();
  await page.clock.runFor(2900);
  await button(page, "Undo").click();
  await button(page, "Run the tests").click();
  // Each message waits for the reply to the one before, which can come after its push.
  const [sent] = await Promise.all([page.waitForResponse("**/messages"), page.clock.runFor(3000)]);
  await sent.finished();
  await expect(chat(page)).toContainText("Run the tests");
  await button(page, "Commit").click();
  await page.goto("about:blank");
  const texts = async () => (await workspace.api.items(`/agents/${agent.id}/chat`)).map(({ text }) => text);
  await expect.poll(texts).toEqual(["Done.", "Run the tests", "Commit"]);
});

test("a long chat opens at its newest page and reads back in order", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const replies = Array.from({ length: 80 }, (_, i) => `Reply ${i + 1}`);
  for (let i = 0; i < replies.length; i += 20) {
    await agent.report(...replies.slice(i, i + 20).map((text) => ({ type: "reply", text })));
  }
  await page.goto(agent.path);
  const shown = chat(page).getByText(/^Reply \d+$/);
  await expect(shown.last()).toBeInViewport();
  await expect(shown).toHaveText(replies.slice(30));
  await button(page, "Show earlier").evaluate((earlier) => earlier.scrollIntoView());
  await expect(shown).toHaveText(replies);
  await agent.reply("One more");
  await expect(chat(page)).toContainText("One more");
  await expect(page.getByText("Reply 31", { exact: true })).toBeInViewport();
});

test("the list shows questions and unread replies, filters and follows a rename", async ({ page, workspace }) => {
  const [asker, replier] = [await workspace.startAgent(), await workspace.startAgent()];
  await page.goto(workspace.path);
  await asker.ask(question(database));
  await replier.reply("Done.");
  await expect(agentLinks(page).filter({ hasText: "Question open" })).toHaveAttribute("title", database.text);
  await agentLinks(page).filter({ hasText: "Unread" }).click();
  await expect(agentLinks(page).filter({ hasText: "Unread" })).toHaveCount(0);
  await page.getByLabel("Agent actions").click();
  await button(page, "Rename").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Checkout");
  await page.keyboard.press("Enter");
  await button(page, "Filters").click();
  await page.getByRole("combobox", { name: "State" }).selectOption("Idle");
  await expect(agentLinks(page)).toHaveText([/^Checkout/]);
});

test("todos are pinned, and Work details show once the project has them on", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  const todos = [
    { text: "Read", status: "completed" },
    { text: "Write", status: "in_progress" },
  ];
  await agent.report({ type: "todos", todos });
  await button(page, "1/2 Write").click();
  await expect(page.getByRole("region", { name: "Todo list" })).toHaveText("1/2 Write");
  await workspace.api.patch(`/projects/${(await workspace.onlyAgent()).project_id}`, { work_details: true });
  await agent.report({ type: "work", text: "Fix the tax" });
  await page.getByRole("link", { name: "Work", exact: true }).click();
  await expect(page.getByRole("region", { name: "Work details" })).toContainText("Fix the tax");
});

for (const erasure of ["the agent ends", "Agent chats goes off"]) {
  test(`content is never in the browser's storage, and leaves the page when ${erasure}`, async ({
    page,
    workspace,
  }) => {
    const agent = await workspace.startAgent();
    await agent.reply("The secret reply");
    const id = await agent.ask(question({ ...database, text: "The secret question" }));
    await page.goto(`${workspace.path}/requests/${id}`);
    await expect(page.getByText(/^The secret/)).toHaveCount(2);
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("secret");
    await messageBox(page).fill("Half a thought");
    await (erasure === "the agent ends" ? agent.end() : workspace.api.patch("", { agent_chats: false }));
    await expect(page.getByRole("article")).toContainText("Not answered");
    await expect.poll(() => page.content()).not.toContain("secret");
    await expect(page.getByRole("main")).toContainText("Half a thought");
  });
}
