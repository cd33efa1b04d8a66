import { button, expect, expectAccessible, freshEmail, phone, test } from "../../harness/index.ts";
import { confirm, dialog, downloaded, manage, openSettings, rows, settingsLinks } from "./settings.ts";

test("the last owner stays, and someone removed loses the page they had open", async ({ page, pageOf, workspace }) => {
  const noor = await pageOf((await workspace.join("Noor", "approver")).person);
  await openSettings(noor, workspace, "members");
  await expect(rows(noor, "Members")).toHaveCount(2);

  await openSettings(page, workspace, "members");
  await manage(page, "Maya", "Change role");
  await page.getByRole("radio", { name: /^Viewer/ }).check();
  await button(dialog(page), "Change role").click();
  await expect(dialog(page).getByRole("alert")).toContainText("owner");
  await button(page, "Cancel").click();

  await manage(page, "Noor", "Remove from workspace");
  await confirm(page, "Remove from workspace");
  await expect(rows(page, "Members")).toHaveText([/Maya.*Owner/]);
  await expect(noor.getByRole("heading")).toHaveText("No such workspace");
});

test("a long list is invited at once, searched, and paged in the audit log", async ({ page, workspace }) => {
  const addresses = Array.from({ length: 60 }, (_, n) => freshEmail(`dev${n}`));
  await openSettings(page, workspace, "members");
  await button(page, "Invite people").click();
  await page.getByLabel("Email addresses").fill(addresses.join("\t"));
  await confirm(page, "Invite");
  expect((await downloaded(page, "Save all as a file")).match(/@example\.com http.*\/invite\//g)).toHaveLength(60);
  await button(page, /^Show more/).click();
  await expect(rows(page, "Members")).toHaveCount(61);
  await page.getByRole("searchbox").fill("DEV42.");
  await expect(rows(page, "Members")).toHaveText([/dev42\./]);

  await settingsLinks(page).getByText("Audit log").click();
  await page.getByLabel("What").selectOption("Members and roles");
  await page.reload();
  await expect(rows(page, /^Entries/)).toHaveCount(50);
  await button(page, "Show older").click();
  await expect(rows(page, /^Entries/)).toHaveCount(60);
  await page.getByLabel("To", { exact: true }).fill("2020-01-01");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByRole("link", { name: "Clear filters" }).click();
  await expect(rows(page, /^Entries/)).toHaveCount(50);
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a viewer is shown only what they can use, and can leave", async ({ pageOf, workspace }) => {
    const page = await pageOf((await workspace.join("Vic", "viewer")).person);
    const main = page.getByRole("main");
    await openSettings(page, workspace, "audit");
    await expect(page.getByText("Only owners can see this")).toBeVisible();
    await expect(settingsLinks(page)).toHaveText([
      "Workspace",
      "Members",
      "Projects",
      "Your modes",
      "Notifications",
      "Chat apps",
      "Computers",
      "Keys",
    ]);

    await settingsLinks(page).getByText("Members").click();
    await expect(rows(page, "Members")).toHaveCount(2);
    await expect(main.locator("button, summary")).toHaveCount(0);

    await settingsLinks(page).getByText("Keys").click();
    await button(page, "New key").click();
    await expect(page.getByRole("radio")).toHaveAccessibleName(/^Report key/);
    await button(page, "Cancel").click();

    await settingsLinks(page).getByText("Workspace").click();
    await expect(page.getByText("Everyone whose role allows it.")).toBeVisible();
    await main.getByLabel("Try a command").fill("ls");
    await expect(main).toContainText("No guardrail matches it.");
    await expect(main.locator("button")).toHaveText(["Leave workspace"]);
    await expect(main.locator(":is(input, textarea):not([readonly])")).toHaveAccessibleName("Try a command");
    await expectAccessible(page);
    await button(page, "Leave workspace").click();
    await confirm(page, "Leave");
    await expect(page.getByRole("heading")).toHaveText("Create a workspace");
    expect(await workspace.api.items("/members")).toHaveLength(1);
  });
});
