import { type Browser, expect, type Page } from "@playwright/test";
import type { Json } from "./api.ts";

export const TASK_BUDGET_MS = 50;

/** The page's longest task meanwhile, in milliseconds of its own thread: the long-task log also counts time that other programs took. */
export async function longestTask(page: Page, meanwhile: () => Promise<void>): Promise<number> {
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ["toplevel"] });
  await meanwhile();
  const events: Json[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const pageThreads = events.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ tid, tdur }) => tdur > 0 && pageThreads.includes(tid));
  expect(tasks.length).toBeGreaterThan(100);
  return tasks.reduce((most, { tdur }) => Math.max(most, tdur / 1000), 0);
}
