import { button, expect, test } from "../../harness/index.ts";
import { openSettings, rows, section } from "./settings.ts";

test.use({ ownServer: true });

test("Insights charts how long agents waited, by day and by project", async ({ page, server, workspace }) => {
  await openSettings(page, workspace, "insights");
  await expect(page.getByText("No answers in these days")).toBeVisible();
  for (const [name, minutes] of [
    ["billing", 2],
    ["storefront", 5],
  ] as const) {
    const agent = await workspace.startAgent({ project: { key: name, name } });
    const request = await agent.askToRun("npm test");
    await server.advance(minutes * 60);
    await workspace.api.post(`/requests/${request}/answer`, { decision: "allow" });
  }
  await page.reload();
  await button(page, /^Total wait 7 min/).click();
  await expect(rows(page, /^Projects/)).toHaveText([/storefront 5 min/, /billing 2 min/]);

  await page.getByLabel("Period").selectOption("Last 7 days");
  await page.getByLabel("Project", { exact: true }).selectOption("billing");
  const byDay = section(page, "Total wait, by day");
  await expect(byDay.getByRole("img")).toHaveAccessibleName(/each of 7 days\. Highest on .*: 2 min.*\(1 answer\)/);
  await byDay.getByText("Show as a table").click();
  await expect(byDay.getByRole("cell")).toHaveText([/^2 min/, /^2 min/, /^2 min/, "1"]);
});
