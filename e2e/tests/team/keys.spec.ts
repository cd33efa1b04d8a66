import { button, expect, expectAccessible, test } from "../../harness/index.ts";
import { confirm, openSettings, rows, section } from "./settings.ts";

test("a key is shown once, lists its use, and stops working when revoked", async ({ page, server, workspace }) => {
  await page.route("**/v1/**/keys", (route) => route.abort());
  await openSettings(page, workspace, "keys");
  await expect(page.getByRole("alert")).toContainText("can't be reached");
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByText("No keys yet")).toBeVisible();
  await button(page, "New key").click();
  await page.getByLabel("Name", { exact: true }).fill("Release bot");
  await page.getByRole("radio", { name: /^Actions key/ }).check();
  await expectAccessible(page);
  await confirm(page, "Create key");
  const secret = await section(page, /^Copy/).getByRole("code").innerText();
  await expect(rows(page, "Keys")).toHaveText([/Release bot.*Actions key.*Never used/]);

  const headers = { Authorization: `Bearer ${secret}` };
  const use = async () => (await fetch(`${server.url}/v1/workspaces/${workspace.id}/agents`, { headers })).status;
  expect(await use()).toBe(200);
  await page.reload();
  await expect(rows(page, "Keys")).toHaveText([/Last used/]);
  expect((await page.content()) + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(secret);

  await button(page, "Revoke Release bot").click();
  await confirm(page, "Revoke key");
  await expect(page.getByText("No keys yet")).toBeVisible();
  expect(await use()).toBe(401);
});
