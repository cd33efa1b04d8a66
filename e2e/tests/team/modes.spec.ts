import { button, cards, expect, expectAccessible, phone, press, test } from "../../harness/index.ts";
import { confirm, dialog, openSettings, save, section } from "./settings.ts";

const withModes = { abilities: ["requests", "messages", "modes"] };

test.describe("on a phone", () => {
  test.use(phone);

  test("the shield shows the terminal's looser mode until Beckon's holds", async ({ page, workspace }) => {
    const agent = await workspace.startAgent({ ...withModes, own_mode: "bypass" });
    await page.goto(agent.path);
    await button(page, "Mode: Terminal: bypass").click();
    await expect(dialog(page)).toContainText("What it runs there shows no card here");
    await expectAccessible(page);
    await button(dialog(page), /^Ask each time/).click();
    await expect(dialog(page)).toContainText("Beckon adds the prompts");
    await button(dialog(page), "Close").click();
    await expect(button(page, "Mode: Ask each time")).toBeVisible();
  });

  test("Allow everything answers and sets the mode, and a guardrail still pauses", async ({ page, workspace }) => {
    const agent = await workspace.startAgent(withModes);
    const first = await agent.askToRun("npm test");
    await page.goto(agent.path);
    await press(button(cards(page, "open"), /^Allow everything/));
    expect(await agent.answerTo(first)).toMatchObject({ decision: "allow" });
    await expect(button(page, "Mode: Bypass all")).toBeVisible();

    const call = { kind: "permission", tool: "Bash", action: "run", summary: "terraform apply" };
    for (const _ of [1, 2]) await agent.ask(call, { judgement: { class: "other" } });
    await expect(page.getByText("Allowed automatically: 2")).toBeVisible();
    const paused = await agent.ask({ ...call, kind: "guardrail", guardrail: "terraform *" });
    await expect(cards(page, "open")).toContainText("Paused by a guardrail: terraform *");
    await expect(button(page, /^Allow everything/)).toBeHidden();
    await expectAccessible(page);
    await press(button(cards(page, "open"), "Approve to continue"));
    expect(await agent.answerTo(paused)).toMatchObject({ decision: "allow" });
  });
});

test("an agent that takes no added prompts, or needs a restart, still gets modes and says so", async ({
  page,
  workspace,
}) => {
  for (const [ability, caveat] of [
    ["mode_answers", "can't add any"],
    ["modes_on_restart", "is next started"],
  ]) {
    const agent = await workspace.startAgent({ abilities: ["requests", ability] });
    await agent.askToRun("npm test");
    await page.goto(agent.path);
    await press(button(cards(page, "open"), /^Allow everything/));
    await button(page, "Mode: Bypass all").click();
    await expect(dialog(page)).toContainText(caveat);
    await button(dialog(page), /^Ask each time/).click();
    await expect.poll(() => workspace.api.get(`/agents/${agent.id}`)).toMatchObject({ mode: "ask" });
  }
});

test("a teammate can tighten a mode and not loosen it", async ({ page, workspace }) => {
  const noor = await workspace.join("Noor", "developer");
  const agent = await noor.startAgent({ ...withModes, remote: "team" });
  await page.goto(agent.path);
  await button(page, "Mode: Own settings").click();
  await expect(button(dialog(page), /^Bypass all/)).toBeDisabled();
  await button(dialog(page), /^Plan first/).click();
  await expect(button(dialog(page), /^Ask each time/)).toBeDisabled();
  await workspace.onlyAgent({ mode: "plan" });
});

test("an owner tries commands against rules, and a bad rule stays in its box", async ({ page, workspace }) => {
  await workspace.startAgent(withModes);
  const [project] = await workspace.api.items("/projects");
  await openSettings(page, workspace, `projects/${project.id}`);
  const [list, guardrails] = [section(page, "Allow list"), section(page, "Guardrails")];
  const commands = list.getByLabel("Commands", { exact: true });

  await commands.fill("git status\n\nnpm test *");
  await button(list, "Save").click();
  await expect(list.getByRole("alert")).toContainText("Commands, line 3, character 10");
  await page.reload();
  await expect(commands).toHaveValue("git status\n\nnpm test *");

  await commands.fill("git status\nnpm test");
  await list.getByLabel("Try a command").fill("npm test > out.txt");
  await expect(list).toContainText("It asks, because it has a redirection");
  await list.getByLabel("Try a command").fill("git status -s");
  await expect(list).toContainText("Every part of it is allowed. git status");
  await save(page, "Allow list");

  await button(guardrails, "Force pushes").click();
  await expect(button(guardrails, "Force pushes")).toBeHidden();
  await guardrails.getByLabel("Try a command").fill("git push origin main -f");
  await expect(guardrails).toContainText("A guardrail matches");
  await expectAccessible(page);
  expect(await workspace.api.get(`/projects/${project.id}`)).toMatchObject({
    allow: { commands: ["git status", "npm test"] },
    guardrails: { commands: expect.arrayContaining(["git push -f"]) },
  });
});

test("a member picks their agents' first mode, and saves a profile", async ({ page, workspace }) => {
  await openSettings(page, workspace, "modes");
  await page.getByRole("radio", { name: /^Auto-accept edits/ }).check();
  await save(page, "New agents start in");
  await button(page, "New profile").click();
  await dialog(page).getByLabel("Name", { exact: true }).fill("Nightly");
  await dialog(page).getByLabel("Commands", { exact: true }).fill("make test");
  await expectAccessible(page);
  await confirm(page, "Save");
  await expect(page.getByText(/^beckon run --profile nightly/)).toBeVisible();

  await workspace.startAgent(withModes);
  await workspace.onlyAgent({ mode: "edits" });
  await button(page, "Delete nightly").click();
  await expect(page.getByText(/^beckon run/)).toBeHidden();
});
