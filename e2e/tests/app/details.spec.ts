import { button, expect, openChat, test } from "../../harness/index.ts";

test("Details says what this kind of agent can't do", async ({ page, workspace }) => {
  await workspace.startAgent({ kind: "opencode", abilities: ["requests", "messages"] });
  await openChat(page, workspace);
  await page.getByLabel("Agent actions").first().click();
  await button(page, "Details").click();
  await expect(page.getByRole("dialog")).toContainText(/From here it can't\s*Be stopped\s*Send a plan for approval/);
});
