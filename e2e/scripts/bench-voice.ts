// Measures dictation in Chromium, and prints a table: part of `make bench-browser`.
import { button, expect, test } from "../harness/index.ts";
import { agreeToDownload, dictate, fileMicrophone, speech } from "../harness/microphone.ts";
import { longestTask, TASK_BUDGET_MS } from "../harness/tasks.ts";

const sentence = "Please read the checkout page again, and tell me why the total is wrong for some customers. ";

test.use(fileMicrophone);

test("from release to text", async ({ page, workspace }) => {
  test.slow();
  await page.goto((await workspace.startAgent()).path);
  await agreeToDownload(page);
  const rows = [
    "| dictation | release to text | × the clip's length | longest task on the page (budget 50 ms) |",
    "| --- | --- | --- | --- |",
  ];
  // The first clip waits for the model, and isn't counted.
  const short = "Please open the window.";
  for (const [n, words] of [short, short, sentence.repeat(3)].entries()) {
    const seconds = speech(words);
    let took = 0;
    const longest = await longestTask(page, async () => {
      await dictate(page, seconds);
      const released = performance.now();
      await page.waitForFunction(() => document.querySelector(".undo"), null, { timeout: 120_000, polling: 20 });
      took = (performance.now() - released) / 1000;
      await button(page, "Undo").click();
    });
    if (n === 0) continue;
    const cells = [`a clip of ${seconds.toFixed(1)} s`, `${took.toFixed(1)} s`, (took / seconds).toFixed(2)];
    rows.push(`| ${cells.join(" | ")} | ${longest.toFixed(0)} ms |`);
    expect.soft(longest).toBeLessThanOrEqual(TASK_BUDGET_MS);
  }
  console.log(`\n${rows.join("\n")}\n`);
});
