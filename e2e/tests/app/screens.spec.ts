import type { Page } from "@playwright/test";
import { button, cards, expect, expectAccessible, phone, sendMessage, test, Workspace } from "../../harness/index.ts";
import { cardOf, checks, database, edit, offers, plan, question, taxDiff } from "./samples.ts";

const looks = [
  { name: "desktop-light", device: {}, colorScheme: "light", tag: [] },
  { name: "phone-dark", device: phone, colorScheme: "dark", tag: [] },
  { name: "desktop-dark", device: {}, colorScheme: "dark", tag: ["@slow"] },
  { name: "phone-light", device: phone, colorScheme: "light", tag: ["@slow"] },
] as const;

for (const { name, device, colorScheme, tag } of looks) {
  /** Leaves a picture in the test's output too, for whoever changes the look. */
  async function inspect(page: Page, screen: string) {
    await expectAccessible(page);
    const sideways = await page
      .locator("html, main, .chat-scroll")
      .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
    expect(sideways, `${screen} scrolls sideways`).toBe(0);
    await page.screenshot({ path: test.info().outputPath(`${screen}.png`) });
  }

  test.describe(name, { tag: [...tag] }, () => {
    test.use({ ...device, colorScheme });

    test("the way in is accessible and fits", async ({ pageOf, page, owner }) => {
      const stranger = await pageOf();
      await stranger.goto("/");
      await expect(stranger.getByRole("link", { name: "Sign in" })).toBeVisible();
      await inspect(stranger, "sign-in");

      await page.goto("/");
      await page.getByRole("textbox", { name: "Workspace name" }).fill("Acme");
      await inspect(page, "new-workspace");
      await button(page, "Create workspace").click();
      await page.getByRole("switch", { name: "Agent chats" }).click();
      await expect(page.getByRole("switch", { name: "Agent chats" })).toBeChecked();
      await button(page, "Create my setup command").click();
      await expect(page.getByText(/^beckon setup --server \S+ --key \S+ --remote own --detail full$/)).toBeVisible();
      await inspect(page, "guide");

      const [{ id }] = (await owner.api.get("/v1/me")).workspaces;
      await (await new Workspace(id, owner).startAgent()).askToRun("touch hello.txt");
      await expect(button(page, "Allow once")).toBeInViewport();
      await inspect(page, "guide-card");
    });

    test("agents, cards, the chat and the Inbox are accessible and fit", async ({ page, workspace }) => {
      const api = { project: { key: "api", name: "orders-api" } };
      const runner = await workspace.startAgent({ branch: "fix/tax-rounding", remote: "team" });
      const [editor, asker, planner] = [
        await workspace.startAgent(),
        await workspace.startAgent(api),
        await workspace.startAgent(api),
      ];
      const stranger = await (await workspace.join("Noor", "developer")).startAgent(api);
      const done = await runner.askToRun("npm ci");
      await workspace.api.post(`/requests/${done}/answer`, { decision: "allow" });
      await runner.answerTo(done);
      const steps = ["Find the rounding fault", "Round each line's tax", "Migrate stored totals"];
      const todos = steps.map((text, i) => ({ text, status: ["completed", "in_progress", "pending"][i] }));
      await runner.report({ type: "todos", todos }, { type: "note", note: "helper_finished", text: "Explore" });
      await runner.reply(
        "Totals were **rounded twice**. I changed:\n\n- `total()` to round once\n- the [rates](https://example.com/rates)\n\n```\n14 passed\n```",
      );

      await page.goto(runner.path);
      await sendMessage(page, "Good. Now migrate the stored totals.");
      await expect(button(page, "Take back")).toBeVisible();
      await inspect(page, "chat");
      await runner.takeMessages();
      const command = "npm run migrate -- --from 2024-01 --to 2024-12";
      await runner.askToRun(command, {
        offers,
        description: "Recompute stored totals",
        arguments: JSON.stringify({ command }),
      });
      await expect(button(page, "Allow once")).toBeEnabled();
      await inspect(page, "permission");

      await page.getByLabel("Agent actions").click();
      await button(page, "Share").click();
      await expect(page.getByRole("checkbox", { name: /Noor/ })).toBeVisible();
      await inspect(page, "share");

      const acceptEdits = { id: "edits", kind: "mode", scope: "session", label: "Accept edits", rule: "acceptEdits" };
      const asked = {
        diff: await editor.ask({ ...edit(taxDiff), offers: [acceptEdits] }),
        questions: await asker.ask(question(database, checks)),
        plan: await planner.ask(plan),
        incomplete: await planner.ask({ ...edit(taxDiff), detail: "summary", outside: true, subagent: "Explore" }),
      };
      for (const [screen, id] of Object.entries(asked)) {
        await page.goto(`${workspace.path}/requests/${id}`);
        await expect(cardOf(page, id).getByRole("heading").first()).toBeInViewport();
        await inspect(page, screen);
      }

      await page.goto(stranger.path);
      await expect(page.getByText("Only Noor, who runs this agent")).toBeVisible();
      await inspect(page, "refused");
      await page.getByRole("link", { name: "Home" }).click();
      await button(page, "Filters").click();
      await inspect(page, "home");
      await page.getByRole("link", { name: /^Inbox/ }).click();
      await expect(page.getByText("Allowed by Maya")).toBeVisible();
      await inspect(page, "inbox");
      await asker.askToRun("npm test");
      await planner.askToRun("npm test");
      await page.getByRole("link", { name: /^Permissions/ }).click();
      await expect(cards(page, "open")).toHaveCount(3);
      await button(page, "Allow all 2").scrollIntoViewIfNeeded();
      await inspect(page, "permissions");
      await page.keyboard.press("?");
      await expect(page.getByRole("dialog")).toBeVisible();
      await inspect(page, "keys");
    });
  });
}
