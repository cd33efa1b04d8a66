import {
  button,
  cards,
  expect,
  expectAccessible,
  freshEmail,
  Person,
  press,
  test,
  Workspace,
} from "../../harness/index.ts";
import { confirm, dialog, downloaded, manage, openSettings, rows } from "./settings.ts";

test("three people go from invitation to an approval by a teammate, and the owner finds it in the CSV", async ({
  page,
  pageOf,
  server,
  workspace,
}) => {
  const [developer, approver, formula] = [freshEmail("Sam"), freshEmail("Noor"), "=1+2"];
  await server.setClaims(approver, { name: formula });
  await openSettings(page, workspace, "members");
  await button(page, "Invite people").click();
  await page.getByLabel("Email addresses").fill(`Sam <${developer.toUpperCase()}>;\n${approver}, half@`);
  await confirm(page, "Invite");
  await expect(rows(page, "Skipped")).toHaveText([/half@/]);
  await expectAccessible(page);

  async function accept(email: string) {
    const link = await rows(page, "Invitations", email).getByRole("code").innerText();
    const theirs = await pageOf();
    await theirs.goto(link);
    await expect(theirs.getByText(`This invitation is for ${email}.`)).toBeVisible();
    await theirs.getByRole("link", { name: "Sign in and join" }).click();
    await expect(theirs).toHaveURL(workspace.path);
    return theirs;
  }
  const [sam, noor] = [await accept(developer), await accept(approver)];
  await page.reload();
  await manage(page, formula, "Change role");
  await dialog(page)
    .getByRole("radio", { name: /^Approver/ })
    .check();
  await confirm(page, "Change role");

  const asSam = new Workspace(workspace.id, await Person.signIn(server, "Sam", developer));
  const agent = await asSam.startAgent({ remote: "team" });
  const request = await agent.askToRun("npm run migrate");
  await sam.goto(agent.path);
  await noor.goto(agent.path);
  await press(button(noor, "Allow once"));
  expect(await agent.answerTo(request)).toMatchObject({ decision: "allow" });
  await expect(cards(sam, "delivered")).toContainText(formula);

  await openSettings(page, workspace, "audit");
  await page.getByLabel("What").selectOption("All answers");
  await expect(rows(page, /^Entries/)).toContainText([`${formula} allowed a request from ${agent.name}`]);
  const csv = await downloaded(page, "Export CSV");
  const [header, entry, ...rest] = csv.trimEnd().split(/\r?\n/);
  expect(header).toMatch(/^\uFEFFat,action,member,email/);
  expect(entry).toContain(`,request.allow,'${formula},${approver},app,,${agent.name},storefront,`);
  expect(rest).toEqual([]);
  expect(csv).not.toContain("migrate");
});

test("a new link replaces the old one, and a withdrawn invitation admits nobody", async ({
  page,
  pageOf,
  workspace,
}) => {
  const { email, invitation } = await workspace.api.post("/members", { email: freshEmail("Ines") });
  await openSettings(page, workspace, "members");
  await manage(page, email, "Invite again, with a new link");
  const link = await rows(page, "Invitations").getByRole("code").innerText();

  const guest = await pageOf();
  const heading = guest.getByRole("heading");
  await guest.goto(invitation.link);
  await expect(heading).toHaveText("This link no longer works");
  await guest.goto(link);
  await expect(heading).toHaveText("Join Acme");
  await expectAccessible(guest);

  await manage(page, email, "Withdraw invitation");
  await confirm(page, "Withdraw invitation");
  await expect(rows(page, "Members")).toHaveCount(1);
  await guest.reload();
  await expect(heading).toHaveText("This link no longer works");
});
