import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, expect, type Workspace } from "../../harness/index.ts";

export const openSettings = (page: Page, workspace: Workspace, name: string) =>
  page.goto(`${workspace.path}/settings/${name}`);

export const settingsLinks = (page: Page) => page.getByRole("navigation", { name: "Settings" }).getByRole("link");

export const section = (page: Page, name: string | RegExp) => page.getByRole("region", { name, exact: true });

export const rows = (page: Page, list: string | RegExp, hasText?: string) =>
  page.getByRole("list", { name: list, exact: true }).getByRole("listitem").filter({ hasText });

export const dialog = (page: Page) => page.getByRole("dialog");

/** Presses the dialog's button, and waits for the server to agree. */
export async function confirm(page: Page, name: string) {
  await button(dialog(page), name).click();
  await expect(dialog(page)).toBeHidden();
}

export async function save(page: Page, name: string) {
  await button(section(page, name), "Save").click();
  await expect(section(page, name).getByText("Saved.")).toBeVisible();
}

export async function manage(page: Page, member: string, action: string) {
  await page.getByLabel(`Manage ${member}`).click();
  await button(page, action).click();
}

/** Presses a button that saves a file, and returns the file's text. */
export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path(), "utf8");
}
