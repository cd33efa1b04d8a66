// Measures dictation in Chromium, and prints a table: part of `make bench-browser`.
import { button, expect, test } from "../harness/index.ts";
import { agreeToDownload, dictate, fileMicrophone, speech } from "../harness/microphone.ts";

const TASK_BUDGET_MS = 50;

const sentence = "Please read the checkout page again, and tell me why the total is wrong for some customers. ";

test.use(fileMicrophone);

test("from release to text", async ({ page, workspace }) => {
  test.slow();
  await page.goto((await workspace.startAgent()).path);
  await agreeToDownload(page);
  const rows = [
    "| dictation | release to text | × the clip's length | longest task on the page |",
    "| --- | --- | --- | --- |",
  ];
  // The first clip waits for the model, and isn't counted.
  for (const [n, words] of [sentence, "Please open the window.", sentence, sentence.repeat(3)].entries()) {
    const seconds = speech(words);
    const tasks = await page.evaluateHandle(() => {
      const tasks = [0];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: "longtask",
      });
      return tasks;
    });
    await dictate(page, seconds);
    const released = performance.now();
    await page.waitForFunction(() => document.querySelector(".undo"), null, { timeout: 120_000 });
    const took = (performance.now() - released) / 1000;
    await button(page, "Undo").click();
    const longest = Math.max(...(await tasks.jsonValue()));
    if (n === 0) continue;
    rows.push(
      `| a clip of ${seconds.toFixed(1)} s | ${took.toFixed(1)} s | ${(took / seconds).toFixed(2)} | ${longest ? `${longest} ms` : "under 50 ms"} |`,
    );
    expect.soft(longest).toBeLessThanOrEqual(TASK_BUDGET_MS);
  }
  console.log(`\n${rows.join("\n")}\n`);
});
