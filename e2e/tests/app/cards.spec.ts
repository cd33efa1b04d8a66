import type { Route } from "@playwright/test";
import { button, cards, expect, press, stopClock, test } from "../../harness/index.ts";
import { cardOf, checks, database, edit, offers, plan, question, taxDiff } from "./samples.ts";

test("a card says delivered only once the agent has the answer, and corrects itself", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const id = await agent.askToRun("rm -r build");
  await page.goto(agent.path);
  await expect(page).toHaveTitle(/^\(1\)/);
  await press(button(page, "Deny"));
  const outcome = cardOf(page, id).getByRole("status");
  await expect(outcome).toHaveText(/^Denied by Maya\. Waiting for/);
  await expect(page.getByText("rm -r build")).toHaveCount(0);
  await expect(page).not.toHaveTitle(/^\(/);
  await agent.answerTo(id);
  await expect(outcome).toContainText("Delivered");
  await agent.report({ type: "outcome", request: id, outcome: "moved_on", why: "terminal_allowed" });
  await expect(outcome).toHaveText("Allowed in the terminal. The answer Maya gave here didn't count.");
});

test("a lasting answer shows its rule, and is the runner's alone", async ({ page, pageOf, workspace }) => {
  const agent = await workspace.startAgent({ remote: "team" });
  const id = await agent.askToRun("npm run migrate", { offers });
  const teammate = await pageOf((await workspace.join("Noor", "approver")).person);
  await teammate.goto(agent.path);
  await expect(cardOf(teammate, id).getByRole("button")).toHaveText(["Deny", "Deny with feedback", "Allow once"]);
  await page.goto(agent.path);
  await press(button(page, "Always in this project Bash(npm run migrate:*)"));
  expect(await agent.answerTo(id)).toMatchObject({ decision: "allow", scope: "project", offer: "project" });
  await expect(cardOf(teammate, id)).toContainText("Allowed always in this project by Maya");
});

test("an incomplete request can only be denied, and parallel ones are numbered", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.askToRun("ls");
  const card = cardOf(page, await agent.ask({ ...edit(taxDiff), detail: "summary" }));
  await page.goto(agent.path);
  await expect(card).toContainText("approve it in the terminal");
  await expect(card).toContainText("beckon setup --detail full");
  await expect(card.getByRole("button", { name: /Allow/ })).toHaveCount(0);
  await press(button(cards(page, "open").first(), "Allow once"));
  await expect(cards(page, "answered")).toHaveCount(1);
  await expect(card).toContainText("Approval 2 of 2");
});

test("a diff marks changed words, whitespace and line endings", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const card = cardOf(
    page,
    await agent.ask(edit("@@ -7,2 +7,2 @@\n-rate = 20\n+rate = 21\n-go()\n+go()\r\n", { replacements: 3 })),
  );
  await page.goto(agent.path);
  await expect(card.locator("del mark")).toHaveText(["20"]);
  await expect(card.locator("[data-after='7'] mark")).toHaveText(["21"]);
  await expect(card.locator("[data-after='8'] mark [data-label=CR]")).toBeVisible();
  await expect(card).toContainText("Replace all: 3 places");
});

test("one click answers a single question, and a form says what it lacks", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const single = await agent.ask(question(database));
  await page.goto(agent.path);
  await press(button(page, /^SQLite, for now/));
  expect((await agent.answerTo(single)).answers).toEqual([{ picks: [1] }]);
  await expect(cardOf(page, single)).toContainText(/Which database.*SQLite, for now.*Answered by Maya/);

  const form = await agent.ask(question(database, checks));
  await press(page.getByRole("checkbox", { name: "Browser tests" }));
  await press(page.getByRole("checkbox", { name: "Unit tests" }));
  await expect(button(page, "Send answers")).toBeDisabled();
  await expect(button(page, "Send answers")).toHaveAccessibleDescription("Question 1 needs an answer.");
  await page.getByRole("textbox", { name: /^Your own answer to question 1/ }).fill("DynamoDB");
  await page.reload();
  await press(button(page, "Send answers"));
  expect((await agent.answerTo(form)).answers).toEqual([{ text: "DynamoDB" }, { picks: [0, 2] }]);
});

test("feedback survives a reload, and the request closing under it", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const id = await agent.ask(plan);
  await page.goto(agent.path);
  await press(button(page, "Keep planning"));
  await page.keyboard.type("Skip the flag");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Feedback" })).toHaveValue("Skip the flag");
  await agent.report({ type: "outcome", request: id, outcome: "moved_on", why: "terminal" });
  await expect(cardOf(page, id)).toContainText(/Skip the flag.*Answered in the terminal/);
});

test("a collaborator may answer a question and nothing else", async ({ page, pageOf, workspace }) => {
  const agent = await workspace.startAgent({ remote: "team" });
  const viewer = await pageOf((await workspace.join("Vic", "viewer")).person);
  const permission = await agent.askToRun("make deploy");
  const asked = await agent.ask(question(database));
  await viewer.goto(agent.path);
  await expect(viewer.getByText("You can see only this agent's state")).toBeVisible();
  await page.goto(agent.path);
  await page.getByLabel("Agent actions").click();
  await button(page, "Share").click();
  await page.getByRole("checkbox", { name: /Vic/ }).check();
  await button(page, "Save").click();
  await expect(cardOf(viewer, permission)).toContainText("make deploy");
  await expect(cardOf(viewer, permission).getByRole("button")).toHaveCount(0);
  await expect(viewer).toHaveTitle(/^\(1\)/);
  await press(button(viewer, /^Postgres/));
  await workspace.expectRequest(asked, { answer: { by: "Vic" } });
  await workspace.api.patch(`/agents/${agent.id}`, { collaborators: [] });
  await expect(viewer.getByRole("article")).toHaveCount(0);
});

test("identical requests are answered together, each with its outcome", async ({ page, workspace }) => {
  const agents = [await workspace.startAgent(), await workspace.startAgent()];
  const ids = await Promise.all(agents.map((agent) => agent.askToRun("npm test")));
  const other = await agents[0].askToRun("npm publish");
  await page.goto(`${workspace.path}/inbox/permissions`);
  await press(button(page, "Allow all 2"));
  await agents[0].answerTo(ids[0]);
  await expect(cardOf(page, ids[0])).toContainText("Delivered");
  await expect(cardOf(page, ids[1])).toContainText("Allowed by Maya. Waiting for");
  await workspace.expectRequest(other, { state: "open" });
  await page.getByRole("link", { name: /^Needs you/ }).click();
  await expect(page.getByRole("main")).toContainText("Delivered");
  await expect(page.getByRole("main")).not.toContainText("npm test");
  await page.getByRole("link", { name: /npm publish/ }).click();
  await expect(cardOf(page, other)).toBeFocused();
});

test("an answer for all doesn't cover a twin that came after the press", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const shown = [await agent.askToRun("npm test"), await agent.askToRun("npm test")];
  const held: Route[] = [];
  await page.route("**/answer", (route) => void held.push(route));
  await page.goto(`${workspace.path}/inbox/permissions`);
  await press(button(page, "Allow all 2"));
  const late = await agent.askToRun("npm test");
  await expect(cardOf(page, late)).toBeVisible();
  await expect.poll(() => held.length).toBe(2);
  for (const route of held) await route.continue();
  for (const id of shown) await expect(cardOf(page, id)).toContainText("Allowed by Maya");
  await expect(button(page, "Allow the last one")).toBeEnabled();
  expect(held).toHaveLength(2);
  await workspace.expectRequest(late, { state: "open" });
});

test("a card that arrives or moves under the pointer doesn't take the click", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const first = await agent.askToRun("ls");
  await page.clock.install();
  await page.goto(workspace.path);
  await expect(button(page, "Allow once")).toBeEnabled();
  // With the page's timers held, every click below comes straight after the change before it.
  await stopClock(page);
  const second = await agent.askToRun("git push --force");
  const allow = button(cardOf(page, second), "Allow once");
  const answers: string[] = [];
  page.on("request", (sent) => sent.url().endsWith("/answer") && answers.push(sent.url()));
  await allow.click({ force: true });
  await page.clock.runFor(1000);

  await agent.report({ type: "outcome", request: first, outcome: "moved_on", why: "terminal" });
  await expect(cards(page, "moved_on")).toBeVisible();
  await allow.click({ force: true });
  await page.clock.runFor(1000);

  await button(page, "Deny with feedback").click();
  await button(page, "Cancel").click();
  await allow.click({ force: true });
  await page.clock.runFor(1000);
  expect(answers).toEqual([]);

  await button(cardOf(page, second), "Deny").click();
  expect(await agent.answerTo(second)).toMatchObject({ decision: "deny" });
});

test("the person's own scrolling never makes a card ignore them", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.askToRun("echo line\n".repeat(100));
  await page.goto(workspace.path);
  await expect(button(page, "Allow once")).toBeEnabled();
  const ignoring = await page.getByRole("main").evaluate(async (main) => {
    main.scrollTop += 500;
    // As when the countdown ticks between a scroll and its event.
    main.append("");
    await Promise.resolve();
    return main.querySelectorAll("[aria-disabled]").length;
  });
  expect(ignoring).toBe(0);
});
