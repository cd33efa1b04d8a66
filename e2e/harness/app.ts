import type { Locator, Page } from "@playwright/test";
import type { Workspace } from "./workspace.ts";

/** Waits for the workspace's only agent, opens its chat, and returns it. */
export async function openChat(page: Page, workspace: Workspace) {
  const agent = await workspace.onlyAgent();
  await page.goto(`${workspace.path}/agents/${agent.id}`);
  return agent;
}

/** The cards on the page whose requests are in that state. */
export const cards = (page: Page, state: "open" | "answered" | "delivered" | "moved_on" | "expired" | "closed") =>
  page.getByRole("article").and(page.locator(`[data-state="${state}"]`));

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/**
 * Clicks something on a card. A card ignores clicks for a moment after it moves, and it can move between
 * Playwright's look and its click, or between down and up. So this clicks again, as a person would, if the click was
 * swallowed or landed beside its target.
 */
export async function press(target: Locator) {
  const click = await target.page().evaluateHandle(() => {
    const click = { taken: false };
    let pressed: Element;
    addEventListener("pointerdown", (event) => {
      const under = event.target as Element;
      pressed = under.closest("button, label, summary, a") ?? under;
    });
    addEventListener("click", (event) => (click.taken ||= event.composedPath().includes(pressed)));
    return click;
  });
  do await target.click();
  while (!(await click.evaluate(({ taken }) => taken)));
}

/** Holds the page's installed clock where it is. A running one could pass the time to pause at before it is told. */
export async function stopClock(page: Page) {
  const now = await page.evaluate(() => Date.now());
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await page.clock.setSystemTime(now);
}

export const chat = (page: Page) => page.getByRole("log", { name: "Chat" });

export const agentLinks = (page: Page) => page.getByRole("navigation", { name: "Agents" }).getByRole("link");

export async function sendMessage(page: Page, text: string) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await button(page, "Send").click();
}
