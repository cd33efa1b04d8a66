import { button, expect, expectAccessible, Person, test } from "../../harness/index.ts";
import { confirm, openSettings, rows, save, section } from "./settings.ts";

test("an owner sets the workspace's name, switches, cap and admission", async ({ page, server, workspace }) => {
  const domain = `${workspace.id.toLowerCase()}.example`;
  await openSettings(page, workspace, "workspace");
  await page.getByLabel("Workspace name").fill("Acme <b>Labs</b>");
  await page.reload();
  await save(page, "Name");
  await page.getByRole("switch", { name: "Lockdown" }).click();
  await expect(page.getByRole("switch", { name: "Lockdown" })).toBeChecked();
  await page.getByRole("radio", { name: /^Summaries only/ }).check();
  await save(page, "Detail sent");

  await button(page, "Add a domain").click();
  await page.getByLabel("Domain", { exact: true }).fill("not a domain");
  await page.getByLabel("Joins as").selectOption("Viewer");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("example.com");
  await expectAccessible(page);
  await page.getByLabel("Domain", { exact: true }).fill(`@${domain.toUpperCase()}`);
  await save(page, "Admit by domain or group");

  await page.getByRole("switch", { name: "Agent chats" }).click();
  await confirm(page, "Switch off and erase");
  await expect(page.getByRole("switch", { name: "Agent chats" })).not.toBeChecked();
  const newcomer = await Person.signIn(server, "Ines", `ines@${domain}`);
  expect((await newcomer.api.get("/v1/me")).workspaces).toMatchObject([
    { name: "Acme <b>Labs</b>", role: "viewer", lockdown: true, max_detail: "summary", agent_chats: false },
  ]);
});

test("a project follows the default approvers until it names its own", async ({ page, workspace }) => {
  const [noor] = await Promise.all([workspace.join("Noor", "approver"), workspace.join("Omar", "approver")]);
  const agent = await workspace.startAgent({ remote: "team" });
  const noorReads = async () => (await noor.api.get(`/agents/${agent.id}`)).may_read;
  await openSettings(page, workspace, "workspace");
  await page.getByRole("radio", { name: /^Only named people/ }).check();
  await page.getByRole("checkbox", { name: /^Omar/ }).check();
  await save(page, "Default approvers");
  expect(await noorReads()).toBe(false);

  await openSettings(page, workspace, "projects");
  await rows(page, "Projects", "Owners and Omar").click();
  await page.getByRole("radio", { name: /^Only named people/ }).check();
  await page.getByRole("checkbox", { name: /^Noor/ }).check();
  await save(page, "Approvers");
  expect(await noorReads()).toBe(true);
  await expectAccessible(page);

  await page.getByRole("switch", { name: "Work details" }).click();
  await expect(section(page, "Work details").getByRole("switch")).toBeChecked();
  await page.getByLabel("Project name").fill("Shop");
  await save(page, "Name");
  await page.getByRole("radio", { name: /^The workspace's default/ }).check();
  await save(page, "Approvers");
  expect(await workspace.api.items("/projects")).toMatchObject([
    { name: "Shop", work_details: true, own_approvers: false },
  ]);
  expect(await noorReads()).toBe(false);
});
