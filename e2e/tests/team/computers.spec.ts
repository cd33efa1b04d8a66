import { button, expect, expectAccessible, test, Workspace } from "../../harness/index.ts";
import { confirm, dialog, openSettings, rows } from "./settings.ts";

test("an owner switches a computer off, and only its member switches it on", async ({ page, pageOf, workspace }) => {
  const sam = await workspace.join("Sam", "developer");
  const request = await (await sam.startAgent({ remote: "team" })).askToRun("npm test");
  await workspace.startAgent({ remote: "off", computer: { id: "server", os: "linux", detail: "summary" } });

  await openSettings(page, workspace, "computers");
  await expect(rows(page, "Computers", "Linux").getByRole("code")).toHaveText("beckon remote own");
  const ownersSwitch = page.getByRole("main").getByRole("switch");
  await expect(ownersSwitch).toHaveAccessibleName("Answers on Mac 1");
  await ownersSwitch.click();
  await confirm(page, "Switch off");
  await expect(ownersSwitch).toBeDisabled();
  await sam.expectRequest(request, { state: "closed" });

  const his = await pageOf(sam.person);
  await openSettings(his, workspace, "computers");
  await expect(rows(his, "Computers")).toHaveText([/Mac 1.*macOS.*Last seen/]);
  await button(his, "Check connection").click();
  await expect(dialog(his)).toContainText("1 thing to fix");
  await expect(dialog(his)).toContainText("Answers are switched off for Mac 1.");
  await expectAccessible(his);
  await button(his, "Close").click();
  await his.getByRole("switch", { name: "Answers on Mac 1" }).click();
  await expect(his.getByRole("switch", { name: "Answers on Mac 1" })).toBeChecked();
  await button(his, "Rename").click();
  await his.getByLabel("Label").fill("Work laptop");
  await confirm(his, "Save");
  await button(his, "Check connection").click();
  await expect(dialog(his)).toContainText("Everything works");
  await expect(page.getByRole("switch", { name: "Answers on Work laptop" })).toBeChecked();
});

test("a short code connects a computer to the chosen workspace, once, or is turned down", async ({
  page,
  owner,
  workspace,
}) => {
  await Workspace.create(owner, { name: "Side project" });
  const begin = () => owner.api.post("/v1/connect", { os: "linux" });
  const [mine, strangers] = [await begin(), await begin()];
  const collect = ({ token }: { token: string }) => owner.api.post("/v1/connect/collect", { token });

  await page.goto("/connect");
  await page.getByLabel("Code").fill(` ${mine.code.toLowerCase().replace("-", " ")}`);
  await button(page, "Continue").click();
  for (const fact of [mine.code, "Linux", owner.email, "Did someone send you this code"]) {
    await expect(page.getByRole("main")).toContainText(fact);
  }
  await expectAccessible(page);
  await page.getByLabel("Workspace").selectOption(workspace.id);
  await button(page, "Connect").click();
  await expect(page.getByRole("heading")).toHaveText("Computer connected");
  expect(await collect(mine)).toMatchObject({ state: "approved", workspace: "Acme", email: owner.email });

  await page.goto(mine.url);
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByLabel("Code")).toHaveValue(mine.code);

  await page.goto(strangers.url);
  await button(page, "Don't connect").click();
  await expect(page.getByRole("heading")).toHaveText("Not connected");
  expect(await collect(strangers)).toEqual({ state: "denied" });
});
