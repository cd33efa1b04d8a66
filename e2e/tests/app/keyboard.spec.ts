import type { Locator, Page } from "@playwright/test";
import { button, expect, press, test } from "../../harness/index.ts";
import { cardOf, checks, messageBox, question } from "./samples.ts";

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab doesn't reach ${target}`);
}

test("everything from finding a request to sending a message works by keyboard", async ({ page, workspace }) => {
  const [runner, asker] = [await workspace.startAgent(), await workspace.startAgent()];
  const permission = await runner.askToRun("npm publish");
  const asked = await asker.ask(question(checks));
  const { keyboard } = page;
  await page.goto(workspace.path);
  await expect(page).toHaveTitle(/^\(2\) Agents/);

  await keyboard.press("Control+Shift+A");
  await expect(cardOf(page, permission)).toBeFocused();
  await tabTo(page, button(page, "Deny with feedback"));
  await keyboard.press("Enter");
  await keyboard.type("not in june?");
  await tabTo(page, button(page, "Send and deny"));
  await keyboard.press("Enter");
  expect(await runner.answerTo(permission)).toMatchObject({ decision: "deny", feedback: "not in june?" });
  await expect(cardOf(page, permission)).toBeFocused();

  await keyboard.press("n");
  await expect(cardOf(page, asked)).toBeFocused();
  await tabTo(page, page.getByRole("checkbox", { name: "Lint" }));
  await keyboard.press("Space");
  await tabTo(page, button(page, "Send answers"));
  await keyboard.press("Enter");
  expect((await asker.answerTo(asked)).answers).toEqual([{ picks: [1] }]);

  await keyboard.press("e");
  await expect(page.getByRole("navigation")).toHaveCount(0);
  await keyboard.press("m");
  await keyboard.type("Thanks");
  await keyboard.press("Enter");
  await expect(messageBox(page)).toHaveValue("");
  await keyboard.press("Escape");
  await expect(page.getByRole("navigation", { name: "Agents" })).toBeVisible();

  await keyboard.press("Control+Shift+X");
  await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next waiting agent");
  await keyboard.press("Escape");
  await page.goBack();
  await expect(page.getByRole("heading", { name: asker.name, exact: true })).toBeVisible();
});

test("a new card takes no key press meant for the one before", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const first = await agent.askToRun("ls");
  await page.goto(agent.path);
  await button(page, "Allow once").focus();
  await agent.report({ type: "outcome", request: first, outcome: "moved_on", why: "terminal" });
  const second = await agent.askToRun("git push --force");
  await expect(cardOf(page, first)).toHaveAttribute("data-state", "moved_on");
  await expect(button(cardOf(page, second), "Allow once")).toBeEnabled();
  await page.keyboard.press("Enter");
  await press(button(page, "Deny"));
  expect(await agent.answerTo(second)).toMatchObject({ decision: "deny" });
});
