import type { Locator } from "@playwright/test";
import { button, cards, expect, phone, test } from "../../harness/index.ts";
import { plan } from "./samples.ts";

test.use({ ...phone, viewport: { width: 360, height: 700 } });

const boxOf = (target: Locator) => target.evaluate((element) => element.getBoundingClientRect().toJSON());

test("the longest Allow stays beside Deny, and a thumb's width from it", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.askToRun("terraform apply", { kind: "guardrail", guardrail: "terraform *" });
  await page.goto(agent.path);
  for (const width of [320, 360, 780]) {
    await page.setViewportSize({ width, height: 700 });
    await expect(page.getByRole("navigation", { name: "Agents" })).toBeVisible({ visible: width === 780 });
    const deny = await boxOf(button(page, "Deny"));
    const allow = await boxOf(button(page, "Approve to continue"));
    expect(allow.top).toBeLessThanOrEqual(deny.top);
    expect(allow.left - deny.right).toBeGreaterThanOrEqual(40);
    expect(allow.right).toBeLessThan((await boxOf(cards(page, "open"))).right);
  }
});

test("a chat's header has room for its project and branch, and the menu expands the chat", async ({
  page,
  workspace,
}) => {
  await page.goto((await workspace.startAgent()).path);
  await expect(page.getByRole("main").getByText("main", { exact: true })).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Agent actions").click();
  await button(page, "Expand the chat").click();
  await expect(page.getByRole("banner")).toBeHidden();
  await button(page, "Shrink the chat").click();
  await expect(page.getByRole("banner")).toBeVisible();
});

test("the Inbox tells a draft from a plan, and one plan from another", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.ask(plan);
  const draft = await agent.ask({ kind: "plan", script: true, title: "Open this pull request?", plan: "Round once" });
  await page.goto(`${workspace.path}/inbox`);
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows).toHaveText([/draft.*Open this pull request\?/, /plan.*Move checkout to the new tax service$/]);
  await workspace.api.post(`/requests/${draft}/answer`, { decision: "deny" });
  await expect(rows.last()).toHaveText(/draft.*Denied by Maya/);
});

test("the guide opens at its first step while cards wait, and shows no teammate's", async ({ page, workspace }) => {
  const noor = await workspace.join("Noor", "developer");
  await (await noor.startAgent({ remote: "team" })).askToRun("npm ci");
  await (await workspace.startAgent()).askToRun("npm test");
  await page.goto(`${workspace.path}/guide`);
  await expect(cards(page, "open")).toHaveText([/npm test/]);
  await expect(button(page, "Allow once")).toBeEnabled();
  await expect(page.getByRole("heading", { name: "Connect an agent" })).toBeInViewport();
});

test("the row of settings pages scrolls to the one that is open", async ({ page, workspace }) => {
  await page.goto(`${workspace.path}/settings/keys`);
  await expect(page.getByRole("link", { name: "Keys" })).toBeInViewport({ ratio: 1 });
});
