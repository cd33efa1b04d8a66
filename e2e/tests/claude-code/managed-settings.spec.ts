import { withOwnEtc } from "../../harness/etc.ts";
import { bash, button, cards, expect, openChat, press, test } from "../../harness/index.ts";

test("with managed hooks only, a request is answered in the app", async ({ claude, computer, page, workspace }) => {
  const under = withOwnEtc(computer);
  await computer.connect(workspace);
  const managed = JSON.parse(await computer.run("beckon", "setup", "--print-managed"));
  const settings = JSON.stringify({ ...managed, allowManagedHooksOnly: true });
  await computer.write("../etc/claude-code/managed-settings.json", settings);
  const ownHooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch unmanaged.txt" }] }] };
  await computer.write("../.claude/settings.json", JSON.stringify({ hooks: ownHooks }));

  await claude.start([bash("touch managed.txt")], { under });
  await openChat(page, workspace);
  await press(button(page, "Allow once"));

  await computer.gets("managed.txt");
  await expect(cards(page, "delivered")).toBeVisible();
  expect(computer.has("unmanaged.txt")).toBe(false);
});
