// Measures the app in Chromium, prints a table, and fails over a budget: `make bench-browser`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Json } from "../harness/api.ts";
import { agentLinks, button, cards, chat, expect, phone, press, test } from "../harness/index.ts";
import { checkout } from "../harness/programs.ts";
import { longestTask, TASK_BUDGET_MS } from "../harness/tasks.ts";

const budgets = { firstLoadKB: 80, layoutShift: 0, taskMs: TASK_BUDGET_MS };

const rows = ["| in Chromium | measured | budget |", "| --- | --- | --- |"];
test.afterAll(() => console.log(`\n${rows.join("\n")}\n`));

// In one worker, so that there is one table and nothing else has the processor.
test.describe.configure({ mode: "default" });

/** A figure that is over its budget says so, and fails unless it is over by no more than its floor. */
function note(what: string, value: number, unit: string, budget?: number, floor = 0) {
  const figure = Number(value.toPrecision(3)) + unit;
  const over = budget !== undefined && value > budget;
  rows.push(`| ${what} | ${over ? `**${figure}, over**` : figure} | ${budget === undefined ? "" : budget + unit} |`);
  if (budget !== undefined) expect.soft(value, what).toBeLessThanOrEqual(budget + floor);
}

const layoutShift = (page: Page) =>
  page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + entry.toJSON().value, 0);
  });

const edit = (lines: number) => {
  const pair = (n: number) => `-const price${n} = cents(${n});\n+const price${n} = money(${n});\n`;
  const diff = `@@ -1,${lines} +1,${lines} @@\n${Array.from({ length: lines }, (_, n) => pair(n)).join("")}`;
  const changes = [{ path: "prices.ts", kind: "edit", diff }];
  return { kind: "permission", tool: "Edit", action: "edit", summary: "prices.ts", changes };
};

const command = { kind: "permission", tool: "Bash", action: "run", summary: "npm test" };

const markdown = (n: number) =>
  `Step ${n} is **done**.\n\n- Changed \`cart.ts\`\n- Ran the tests\n\n\`\`\`\n42 passed\n\`\`\``;

async function reply(agent: { report(...events: Json[]): Promise<unknown> }, times: number) {
  for (let n = 0; n < times; n += 10) {
    await agent.report(...Array.from({ length: 10 }, (_, i) => ({ type: "reply", text: markdown(n + i) })));
  }
}

const project = (n: number) => ({ project: { key: `${n % 40}`, name: `project-${n % 40}` } });

const firstLoads = [
  { what: "a command", call: command, replies: 0, agents: 1 },
  { what: "a diff, after 10 Markdown replies, among 5 agents", call: edit(5), replies: 10, agents: 5 },
  { what: "ten times all that", call: edit(50), replies: 100, agents: 50 },
];

for (const [device, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(device, () => {
    test.use(options);
    for (const { what, call, replies, agents } of firstLoads) {
      test(`first load of ${what}`, async ({ page, workspace }) => {
        for (let n = 1; n < agents; n++) await workspace.startAgent(project(n));
        const agent = await workspace.startAgent();
        await reply(agent, replies);
        const request = await agent.ask(call);
        const network = await page.context().newCDPSession(page);
        const urls = new Map<string, string>();
        const seen = new Set<string>();
        let [bytes, readAgain] = [0, 0];
        network.on("Network.requestWillBeSent", ({ requestId, request }) => urls.set(requestId, request.url));
        network.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
          const url = urls.get(requestId) ?? "";
          bytes += encodedDataLength;
          if (url.includes("/v1/") && seen.has(url)) readAgain += encodedDataLength;
          seen.add(url);
        });
        await network.send("Network.enable");

        await page.goto(`${workspace.path}/requests/${request}`, { waitUntil: "networkidle" });
        await expect(button(page, "Allow once")).toBeEnabled();

        // A tab reads at once, to show the card, and again when it has subscribed, to miss nothing.
        const floor = agents > 10 ? readAgain / 1000 : 0;
        note(`first load, ${device}: ${what}`, bytes / 1000, " kB", budgets.firstLoadKB, floor);
        if (floor) note("… of which is read again after subscribing (the floor)", floor, " kB");
        note("… its layout shift", await layoutShift(page), "", budgets.layoutShift);
      });
    }
  });
}

test("from a click to the hook's exit", async ({ computer, page, workspace }) => {
  await computer.connect(workspace);
  const recorded = join(checkout, "clients/cli/adapter/claudecode/testdata/permission-request.bash.json");
  const input = JSON.parse(await readFile(recorded, "utf8"));
  const env = { ...computer.env, CLAUDE_PID: `${process.pid}`, CLAUDE_CODE_SESSION_ATTENDED: "1" };
  await page.goto(workspace.path);
  const [answers, reads]: number[][] = [[], []];

  for (let round = 0; round < 15; round++) {
    const hook = spawn("beckon", ["hook", "claude-code"], { env, stdio: ["pipe", "ignore", "inherit"] });
    hook.stdin.end(JSON.stringify({ ...input, cwd: computer.project, tool_input: { command: `touch ${round}` } }));
    const exited = once(hook, "exit").then(() => Date.now());
    const allow = button(cards(page, "open").filter({ hasText: `touch ${round}` }), "Allow once");
    await expect(allow).toBeEnabled();
    const { id } = await workspace.onlyRequest();

    const read = async (url: string) => {
      const start = performance.now();
      await (await fetch(url)).json();
      return performance.now() - start;
    };
    reads.push(await page.evaluate(read, `${workspace.api.base}/requests/${id}`));
    const clicked = await page.evaluateHandle(() => ({
      at: new Promise<number>((resolve) => addEventListener("click", () => resolve(Date.now()), true)),
    }));
    await press(allow);
    await expect.poll(() => hook.exitCode).toBe(0);
    answers.push((await exited) - (await clicked.evaluate(({ at }) => at)));
    await workspace.expectRequest(id, { state: "delivered" });
  }

  const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
  note("click to the hook's exit, median of 15", median(answers), " ms");
  note("… as a multiple of the page reading one request", median(answers) / median(reads), "×");
});

/** Scrolls `over` until it has a text or so many rows, then up and down, types a message, and notes the longest task meanwhile. */
async function scrollAndType(page: Page, what: string, over: Locator, all: string | number) {
  await page.waitForLoadState("networkidle");
  // Both are found before the trace starts, since finding is itself a task of the page's.
  const scrolled = await over.evaluateHandle((element) => element);
  await page.getByRole("textbox", { name: "Message" }).focus();
  await over.hover();
  const scroll = async (by: number) => {
    await page.mouse.wheel(0, by);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const has = (over: Element, all: string | number) =>
    typeof all === "string" ? over.textContent.includes(all) : over.querySelectorAll("li").length >= all;
  const longest = await longestTask(page, async () => {
    while (!(await scrolled.evaluate(has, all))) await scroll(-1500);
    for (const by of [-1500, 1500]) for (let turn = 0; turn < 60; turn++) await scroll(by);
    await page.keyboard.type("Run the tests again, then commit.", { delay: 30 });
  });
  note(`longest task while scrolling and typing, ${what}`, longest, " ms", budgets.taskMs);
}

for (const size of [100, 1000]) {
  const many = size.toLocaleString("en");

  test(`a ${many}-entry chat`, async ({ page, workspace }) => {
    const agent = await workspace.startAgent();
    await reply(agent, size);
    await page.goto(agent.path);
    await expect(chat(page)).toContainText(`Step ${size - 1} is done.`);
    await scrollAndType(page, `a ${many}-entry chat`, chat(page), "Step 0 is done.");
  });

  test(`${many} agents`, async ({ page, workspace }) => {
    for (let n = 0; n < size; n++) await workspace.startAgent(project(n));
    await page.goto(workspace.path);
    await agentLinks(page).first().click();
    await scrollAndType(page, `${many} agents`, page.getByRole("navigation", { name: "Agents" }), size);
  });

  const diff = `a ${(64 * size) / 1000} KB diff`;
  test(diff, async ({ page, workspace }) => {
    const agent = await workspace.startAgent();
    await agent.ask(edit(size));
    await page.goto(agent.path);
    await expect(button(page, "Allow once")).toBeEnabled();
    await scrollAndType(page, diff, cards(page, "open"), `money(${size - 1})`);
  });
}
