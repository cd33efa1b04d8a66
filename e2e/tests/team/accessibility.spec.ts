import { expect, expectAccessible, phone, test } from "../../harness/index.ts";
import { openSettings, settingsLinks } from "./settings.ts";

const long = "Bartholomew".repeat(7);

/** What each page shows once it has loaded. */
const pages = {
  Workspace: "Only named people",
  Members: "Signed in",
  Projects: "Everyone whose role allows it",
  "Your modes": "New profile",
  Notifications: "Quiet from",
  "Chat apps": "Telegram",
  Computers: "Last seen",
  Keys: "Last used",
  "Audit log": "allowed a request",
  Insights: "Highest on",
};

const screens = {
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { ...phone, colorScheme: "dark" },
} as const;

for (const [screen, options] of Object.entries(screens)) {
  test.describe(`on ${screen}`, () => {
    test.use(options);

    test("every settings page passes axe, and long names don't widen it", async ({ page, workspace }) => {
      const teammate = await workspace.join(long, "developer", `${long.slice(20)}@example.com`);
      const agent = await teammate.startAgent({ remote: "team", project: { key: "long", name: long } });
      await workspace.api.post(`/requests/${await agent.askToRun("npm test")}/answer`, { decision: "allow" });
      await openSettings(page, workspace, "workspace");
      await expect(settingsLinks(page)).toHaveText(Object.keys(pages));
      for (const [name, loaded] of Object.entries(pages)) {
        await settingsLinks(page).getByText(name).click();
        await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
        await expect(page.getByRole("main")).toContainText(loaded);
        await expectAccessible(page);
        expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth), name).toBe(0);
      }
    });
  });
}
