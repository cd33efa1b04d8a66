import { button, expect, expectAccessible, test } from "../../harness/index.ts";
import { dialog, openSettings, rows, section } from "./settings.ts";

test("connecting shows Slack's manifest, names a failure, and keeps no token", async ({ page, workspace }) => {
  await openSettings(page, workspace, "chat-apps");
  await button(page, "Connect Slack").click();
  await page.getByText("App manifest").click();
  const manifest = JSON.parse(await dialog(page).getByRole("code").innerText());
  expect(manifest.settings.interactivity.request_url).toContain(`/v1/webhooks/${workspace.id}/slack`);
  await page.getByText("App manifest").click();
  await expect(page.getByRole("radio", { name: /^Only a link/ })).toBeChecked();
  await page.getByLabel("Bot User OAuth Token").fill("not-a-bot-token");
  await page.getByLabel("Signing Secret").fill("not-a-signing-secret");
  await button(dialog(page), "Connect").click();
  await expect(dialog(page).getByRole("alert")).toContainText("starts with xoxb-");
  await expectAccessible(page);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("not-a-");
});

// No chat service is reachable from here, so the server's side of linking is left to its own tests.
test("the link dialog shows its command, and closes once the chat is linked", async ({ page, workspace }) => {
  const telegram = { id: "telegram", connected: true, name: "@acme_bot", content: true };
  let items: object[] = [{ id: "slack" }, telegram, { id: "signal" }];
  await page.route("**/v1/**/chat-apps*", (route) => route.fulfill({ json: { items, next: null } }));
  await page.route("**/v1/**/codes", (route) =>
    route.fulfill({ status: 201, json: { command: `/link ${route.request().postDataJSON().kind}` } }),
  );
  await openSettings(page, workspace, "chat-apps");
  await button(page, "Link a chat in Telegram").click();
  await page.getByRole("radio", { name: /^A group that answers/ }).check();
  await button(page, "Get a code").click();
  await expect(dialog(page).getByRole("code")).toHaveText("/link open_group");
  items = items.with(1, { ...telegram, links: [{ id: "1", label: "Telegram: Ops", kind: "open_group" }] });
  await expect(dialog(page)).toBeHidden();
  await expect(rows(page, "Your links in Telegram")).toHaveText([/Ops.*answers for you/]);
  await expect(section(page, "Telegram").getByRole("switch")).toBeChecked();
  await expectAccessible(page);
});
