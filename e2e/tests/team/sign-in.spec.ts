import type { Page } from "@playwright/test";
import { button, expect, Person, test, Workspace } from "../../harness/index.ts";
import { confirm, dialog, openSettings, rows } from "./settings.ts";

async function signOut(page: Page, how: string) {
  await page.getByLabel("Account").click();
  await button(page, how).click();
  await expect(page.getByRole("link", { name: "Sign in", exact: true })).toBeVisible();
}

test("switching workspaces shows the other one's data, and keeps each one's typing apart", async ({
  page,
  owner,
  workspace,
}) => {
  await Workspace.create(owner, { name: "Side project" });
  const name = page.getByLabel("Workspace name");
  async function switchTo(other: string) {
    await page.getByText("Workspace:").locator("..").click();
    await page.getByRole("link", { name: other }).click();
    await page.getByRole("link", { name: "Settings" }).click();
  }
  await openSettings(page, workspace, "workspace");
  await name.fill("Acme, unsaved");
  await switchTo("Side project");
  await expect(name).toHaveValue("Side project");
  await switchTo("Acme");
  await expect(name).toHaveValue("Acme, unsaved");
});

test("signing out ends one browser's session, and everywhere ends them all", async ({
  page,
  pageOf,
  owner,
  server,
  workspace,
}) => {
  const elsewhere = async () => pageOf(await Person.signIn(server, owner.name, owner.email));
  const [laptop, phone] = [await elsewhere(), await elsewhere()];
  for (const each of [page, laptop, phone]) await openSettings(each, workspace, "members");
  await signOut(page, "Sign out");
  expect((await owner.api.send("GET", "/v1/me")).status()).toBe(401);
  await phone.reload();
  await expect(rows(phone, "Members")).toHaveCount(1);

  await signOut(laptop, "Sign out everywhere");
  await expect(phone.getByRole("heading")).toHaveText("You've been signed out");
});

test.describe("as days pass", () => {
  test.use({ ownServer: true });

  test("a stale sign-in is refused, and signing in again returns to the same text", async ({
    page,
    owner,
    server,
    workspace,
  }) => {
    const typed = "ines@example.com\nomar@example.com";
    await server.advance(8 * 24 * 60 * 60);
    await openSettings(page, workspace, "members");
    await button(page, "Invite people").click();
    await page.getByLabel("Email addresses").fill(typed);
    await page.getByRole("radio", { name: /^Approver/ }).check();
    await button(page, "Invite").click();
    await dialog(page).getByRole("link", { name: "Sign in again" }).click();
    await page.waitForURL((url) => !url.pathname.startsWith("/w/"));
    await page.getByRole("textbox").fill(owner.email);
    await page.keyboard.press("Enter");

    await expect(page).toHaveURL(`${workspace.path}/settings/members`);
    await expect(page.getByLabel("Email addresses")).toHaveValue(typed);
    await confirm(page, "Invite");
    await expect(rows(page, "Members", "Invited")).toHaveText([/ines.*Approver/, /omar.*Approver/]);
  });
});
