import { agentLinks, button, cards, expect, press, test, Workspace } from "../../harness/index.ts";
import { cardOf, database, messageBox, question } from "./samples.ts";

test("what needs a person rolls up to project, workspace, title and badge, and others' doesn't", async ({
  page,
  owner,
  workspace,
}) => {
  const other = await Workspace.create(owner, { name: "Side project" });
  await (await other.startAgent()).askToRun("make");
  const noor = await workspace.join("Noor", "developer");
  await (await noor.startAgent({ project: { key: "api", name: "api" } })).askToRun("ls");
  const agent = await workspace.startAgent();
  const asked = await agent.ask(question(database));
  await page.addInitScript(() => {
    navigator.setAppBadge = async (n) => document.documentElement.setAttribute("data-badge", `${n}`);
  });
  await page.goto(workspace.path);
  const projects = page.getByRole("navigation", { name: "Agents" }).getByRole("heading");
  await expect(projects).toHaveText(["api", "storefront, 1 waiting"]);
  await expect(page).toHaveTitle(/^\(1\)/);
  await expect(page.locator("html")).toHaveAttribute("data-badge", "1");

  await page.getByText("Workspace:").locator("..").click();
  const workspaces = page.getByRole("link", { name: /^(Acme|Side project)/ });
  await expect(workspaces).toHaveText(["Acme, 1 waiting", "Side project, 1 waiting"]);
  await workspace.api.post(`/requests/${asked}/answer`, { decision: "answer", answers: [{ picks: [0] }] });
  await expect(workspaces).toHaveText(["Acme", "Side project, 1 waiting"]);
  await expect(projects).toHaveText(["api", "storefront"]);
  await expect(page.locator("html")).toHaveAttribute("data-badge", "0");
});

test("the list filters by reason, project and runner", async ({ page, workspace }) => {
  const asker = await workspace.startAgent();
  await asker.ask(question(database));
  const elsewhere = await workspace.startAgent({ project: { key: "api", name: "api" } });
  const noors = await (await workspace.join("Noor", "developer")).startAgent();
  await page.goto(workspace.path);
  await button(page, "Filters").click();
  for (const [name, label, agent] of [
    ["State", "Question open", asker],
    ["Project", "api", elsewhere],
    ["Runner", "Noor", noors],
  ] as const) {
    await page.getByRole("combobox", { name }).selectOption({ label });
    await expect(agentLinks(page)).toHaveText([new RegExp(`^${agent.name}`)]);
    await button(page, "Show all").click();
  }
});

test("the chat says why its agent waits, for how long, and when a message would arrive", async ({
  page,
  workspace,
}) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  const [status, hint] = [page.locator(".agent-status"), page.locator(".composer-hint")];
  await expect(hint).toContainText("next step");
  const id = await agent.askToRun("ls");
  await expect(status).toHaveText(/^Waiting for approval · \S/);
  await expect(hint).toContainText("until");
  await agent.report(
    { type: "outcome", request: id, outcome: "moved_on", why: "turn_ended" },
    { type: "note", note: "error", text: "Out of credit" },
    { type: "state", state: "error" },
  );
  await expect(status).toHaveText(/^Stopped by an error · .+Out of credit/);
  await expect(hint).toContainText("wakes");

  await page.goto((await workspace.startAgent({ abilities: ["requests"] })).path);
  await expect(page.getByRole("main")).toContainText("can't take messages");
  await expect(messageBox(page)).toHaveCount(0);
});

test("a card asks in a sentence, and marks the agent's words and what is outside", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const command = cardOf(page, await agent.askToRun("make", { description: "Build it", arguments: '{"timeout":5}' }));
  const read = { kind: "permission", tool: "Read", action: "read", summary: "/etc/hosts", outside: true };
  const file = cardOf(page, await agent.ask(read));
  await page.goto(workspace.path);
  await expect(command).toContainText(`${agent.name} · storefront · main`);
  await expect(command.getByRole("heading")).toHaveText("Run this command?");
  await expect(command).toContainText(`In ${agent.name}'s words: Build it`);
  await expect(command.getByText("timeout")).toBeHidden();
  await press(command.getByText("Show full arguments"));
  await expect(command.getByText("timeout")).toBeVisible();
  await expect(file).toContainText(/Read this file\?.*Outside the project.*\/etc\/hosts/);
  await expect(file).toContainText(`Approval 2 of 2. ${agent.name} resumes when all are decided.`);
});

test("someone who may read a question but not answer it gets its options disabled", async ({ pageOf, workspace }) => {
  const agent = await workspace.startAgent({ remote: "team" });
  await agent.ask(question(database));
  const noor = await pageOf((await workspace.join("Noor", "approver")).person);
  await workspace.api.patch("", { lockdown: true });
  await noor.goto(agent.path);
  await expect(cards(noor, "open")).toContainText("lockdown");
  await expect(noor.locator(".option:disabled")).toHaveText([/^Postgres/, /^SQLite/]);
});
