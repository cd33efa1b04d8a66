// Measures the app in Chromium, prints a table, and fails over a budget: `make bench-browser`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser, Locator, Page } from "@playwright/test";
import type { Json } from "../harness/api.ts";
import { agentLinks, button, cards, chat, expect, phone, press, test } from "../harness/index.ts";
import { checkout } from "../harness/programs.ts";

const budgets = { firstLoadKB: 80, layoutShift: 0, taskMs: 50 };

const rows = ["| in Chromium | measured | budget |", "| --- | --- | --- |"];
test.afterAll(() => console.log(`\n${rows.join("\n")}\n`));

// In one worker, so that there is one table and nothing else has the processor.
test.describe.configure({ mode: "default" });

function note(what: string, value: number, unit: string, budget?: number) {
  rows.push(`| ${what} | ${Number(value.toPrecision(3))}${unit} | ${budget === undefined ? "" : budget + unit} |`);
  if (budget !== undefined) expect.soft(value, what).toBeLessThanOrEqual(budget);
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

for (const [device, options] of Object.entries({ desktop: {}, phone })) {
  test.describe(device, () => {
    test.use(options);
    for (const [what, call] of Object.entries({ command, diff: edit(5) })) {
      test(`first load of a ${what}`, async ({ page, workspace }) => {
        const request = await (await workspace.startAgent()).ask(call);
        const network = await page.context().newCDPSession(page);
        let bytes = 0;
        network.on("Network.loadingFinished", ({ encodedDataLength }) => {
          bytes += encodedDataLength;
        });
        await network.send("Network.enable");

        await page.goto(`${workspace.path}/requests/${request}`, { waitUntil: "networkidle" });
        await expect(button(page, "Allow once")).toBeEnabled();

        note(`first load to a ${what} card, ${device}, headers included`, bytes / 1000, " kB", budgets.firstLoadKB);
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

/** Scrolls `over` until all is drawn, then up and down, types a message, and notes the longest task meanwhile. */
async function scrollAndType(page: Page, what: string, over: Locator, isAllDrawn: (over: Element) => boolean) {
  await page.waitForLoadState("networkidle");
  // Both are found before the trace starts, since finding is itself a task of the page's.
  const scrolled = await over.evaluateHandle((element) => element);
  await page.getByRole("textbox", { name: "Message" }).focus();
  await over.hover();
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ["toplevel"] });
  const scroll = async (by: number) => {
    await page.mouse.wheel(0, by);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  while (!(await scrolled.evaluate(isAllDrawn))) await scroll(-1500);
  for (const by of [-1500, 1500]) for (let turn = 0; turn < 60; turn++) await scroll(by);
  await page.keyboard.type("Run the tests again, then commit.", { delay: 30 });
  const events: Json[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const pageThreads = events.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ tid, tdur }) => tdur > 0 && pageThreads.includes(tid));
  expect(tasks.length).toBeGreaterThan(100);
  // The thread's own time, since the long-task log also counts time that other programs took from it.
  const longest = tasks.reduce((most, { tdur }) => Math.max(most, tdur / 1000), 0);
  note(`longest task while scrolling and typing, ${what}`, longest, " ms", budgets.taskMs);
}

test("a 1,000-entry chat", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const text = (n: number) =>
    `Step ${n} is **done**.\n\n- Changed \`cart.ts\`\n- Ran the tests\n\n\`\`\`\n42 passed\n\`\`\``;
  for (let n = 0; n < 1000; n += 20) {
    await agent.report(...Array.from({ length: 20 }, (_, i) => ({ type: "reply", text: text(n + i) })));
  }
  await page.goto(agent.path);
  await expect(chat(page)).toContainText("Step 999 is done.");
  await scrollAndType(page, "a 1,000-entry chat", chat(page), (log) => log.textContent.includes("Step 0 is done."));
});

test("1,000 agents", async ({ page, workspace }) => {
  for (let n = 0; n < 1000; n++) {
    await workspace.startAgent({ project: { key: `${n % 40}`, name: `project-${n % 40}` } });
  }
  await page.goto(workspace.path);
  await agentLinks(page).first().click();
  await scrollAndType(
    page,
    "1,000 agents",
    page.getByRole("navigation", { name: "Agents" }),
    (list) => list.querySelectorAll("li").length >= 1000,
  );
});

test("a 64 KB diff", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  await agent.ask(edit(1000));
  await page.goto(agent.path);
  await expect(button(page, "Allow once")).toBeEnabled();
  await scrollAndType(page, "a 64 KB diff", cards(page, "open"), (card) => card.textContent.includes("money(999)"));
});
