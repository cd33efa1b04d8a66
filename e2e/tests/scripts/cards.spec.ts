import { button, cards, expect, expectAccessible, phone, press, test } from "../../harness/index.ts";

const screens = { desktop: {}, phone };
const draft = "Round prices once, at the till\n\nTotals were a cent out when <b>several</b> lines had a discount.\n";

for (const [screen, options] of Object.entries(screens)) {
  test.describe(`on a ${screen}`, { tag: screen === "desktop" ? ["@slow"] : [] }, () => {
    test.use(options);

    test("a script's cards pass axe, and each can be answered or refused", async ({
      computer,
      page,
      workspace,
    }, info) => {
      await computer.connect(workspace);
      await computer.write("pr.md", draft);
      const card = cards(page, "open");
      async function look(name: string) {
        for (const colorScheme of ["light", "dark"] as const) {
          await page.emulateMedia({ colorScheme });
          await expectAccessible(page);
          await page.screenshot({ path: info.outputPath(`${name}-${colorScheme}.png`) });
        }
        expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
      }
      async function start(...args: string[]) {
        const result = computer.run("beckon", ...args).catch((error) => `exit ${error.code}: ${error.stderr}`);
        await page.goto(`${workspace.path}/requests/${(await workspace.onlyRequest()).id}`);
        await expect(card.getByRole("heading")).toBeVisible();
        return { result };
      }

      const free = await start("ask", "What shall the release be called?");
      await expect(button(card, "Send answers")).toBeDisabled();
      await look("question");
      await card.getByRole("textbox").fill("Basil");
      await press(button(card, "Send answers"));
      expect(await free.result).toBe("Basil\n");
      await expect(cards(page, "delivered")).toBeVisible();

      const choice = await start("ask", "Which region?", "--option", "Dublin", "--option", "Ohio");
      await press(button(card, "Decline"));
      expect(await choice.result).toMatch(/^exit 7/);

      const pr = await start("ask", "Open this pull request?", "--draft", "pr.md");
      await expect(card.getByRole("document")).toHaveText(draft);
      await look("draft");
      await press(button(card, "Approve"));
      expect(await pr.result).toBe("approved\n");

      const port = await start("port", "8080", "--reason", "Show you the new checkout page");
      await look("port");
      await press(button(card, "Allow port"));
      expect(await port.result).toContain("Allowed by");

      const secret = await start("secret", "NPM_TOKEN", "--reason", "Publish 2.1.0", "--", "sh", "-c", "exit 42");
      await page.goto(`${workspace.path}/inbox`);
      await expect(page.getByRole("banner")).toContainText("asks for the secret NPM_TOKEN");
      await look("banner");
      await page.getByRole("link", { name: "Open the form" }).click();
      await card.getByLabel("Value").fill("x".repeat(16 * 1024 + 1));
      await expect(card).toContainText("16 KB at most");
      await expect(button(card, "Send secret")).toBeDisabled();
      await card.getByLabel("Value").fill("npm_4f9c2b7e1a");
      await look("secret");
      await card.getByLabel("Value").fill("x".repeat(16 * 1024));
      await press(button(card, "Send secret"));
      expect(await secret.result).toMatch(/^exit 42/);
    });
  });
}
