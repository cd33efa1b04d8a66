import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { ClaudeCode } from "../../harness/claude-code.ts";
import {
  bash,
  button,
  cards,
  chat,
  expect,
  openChat,
  permissionPrompt,
  press,
  sendMessage,
  test,
  type Workspace,
} from "../../harness/index.ts";
import { checkout } from "../../harness/programs.ts";

async function installPlugin(claude: ClaudeCode, options: Record<string, string>) {
  const { computer } = claude;
  // Claude Code may write beside a mod that it loads, so it gets a copy.
  const marketplace = computer.path("../marketplace");
  for (const part of [".claude-plugin", "clients/claude-code-plugin"]) {
    await cp(join(checkout, part), join(marketplace, part), { recursive: true });
  }
  Object.assign(computer.env, claude.env);
  await computer.run("claude", "plugin", "marketplace", "add", marketplace);
  const config = Object.entries(options).flatMap(([name, value]) => ["--config", `${name}=${value}`]);
  await computer.run("claude", "plugin", "install", "beckon@beckon", ...config);
}

const settings = async (workspace: Workspace) => ({
  server: workspace.person.server.url,
  key: await workspace.reportKey(),
  remote: "own",
  detail: "full",
});

test("the plugin alone takes answers and messages, by its own options", async ({
  claude,
  computer,
  model,
  page,
  workspace,
}) => {
  await computer.install();
  await installPlugin(claude, await settings(workspace));
  await claude.start([bash("touch made.txt"), "The file is there."]);
  await openChat(page, workspace);
  await press(button(page, "Allow once"));
  await computer.gets("made.txt");
  await expect(chat(page)).toContainText("The file is there.");

  await sendMessage(page, "Add the tests");
  await model.hears("Add the tests");
  expect(computer.has("../.beckon/config.env")).toBe(false);
});

test("with the plugin and setup both, nothing is reported twice @slow", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await installPlugin(claude, {});
  await computer.connect(workspace);
  await claude.start([bash("touch made.txt"), "The file is there."]);
  await openChat(page, workspace);
  await press(button(page, "Allow once"));
  await workspace.onlyAgent({ state: "idle" });
  await expect(chat(page).getByText("The file is there.")).toHaveCount(1);
  await expect(page.getByRole("article")).toHaveCount(1);
});

test("the mod closes the card at the terminal's Yes, stops a running command, and shows a status", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await computer.install();
  await installPlugin(claude, { ...(await settings(workspace)), mod: "true" });
  // With no status file to read, only the mod can tell of the Yes.
  await computer.write("../.claude/sessions", "");
  await computer.write("minute.sh", "echo $$ > started; sleep 60; touch finished");
  await claude.start([bash("sh minute.sh")]);
  await openChat(page, workspace);
  await expect(cards(page, "open")).toBeVisible();

  await claude.answer(permissionPrompt, "1");
  await expect(cards(page, "moved_on")).toContainText("terminal");
  await computer.gets("started");
  await claude.terminal.shows("you can answer in the app");

  await button(page, "Stop").click();
  await claude.terminal.shows("Stopped from Beckon by Maya.");
  const pid = (await computer.read("started")).trim();
  await expect.poll(() => computer.run("sh", "-c", `kill -0 ${pid} || echo gone`)).toContain("gone");
  expect(computer.has("finished")).toBe(false);
  await workspace.onlyAgent({ state: "idle" });
  expect(claude.model.requests).toHaveLength(1);

  claude.model.script("Still here.");
  await sendMessage(page, "Are you there?");
  await expect(chat(page)).toContainText("Still here.");
});
