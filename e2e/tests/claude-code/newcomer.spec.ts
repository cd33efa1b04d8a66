import { bash, button, cards, expect, freshEmail, press, test } from "../../harness/index.ts";

test("a newcomer goes from the first screen to an answered card", async ({ claude, computer, pageOf }) => {
  const page = await pageOf();
  await page.goto(`/auth/login?login_hint=${freshEmail("newcomer")}`);
  await page.getByRole("textbox", { name: "Workspace name" }).fill("My team");
  await button(page, "Create workspace").click();
  await page.getByRole("switch", { name: "Agent chats" }).click();
  await button(page, "Create my setup command").click();

  await computer.install();
  await computer.run("sh", "-c", await page.getByText(/^beckon setup --server/).innerText());
  await claude.start([bash("touch first.txt")]);

  await expect(cards(page, "open")).toContainText("touch first.txt");
  await press(button(page, "Allow once"));
  await computer.gets("first.txt");
});
