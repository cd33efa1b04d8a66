import { spawnSync } from "node:child_process";
import { bash, button, cards, expect, openChat, press, test } from "../../harness/index.ts";

// Claude Code reads managed settings from /etc alone, so it gets an /etc of its own, in a private mount namespace.
const namespace = ["--map-root-user", "--mount"];
const withEtc = (folder: string) => [
  "unshare",
  ...namespace,
  "sh",
  "-c",
  'mount --bind "$0" /etc && exec "$@"',
  folder,
];

test("with managed hooks only, a request is answered in the app", async ({ claude, computer, page, workspace }) => {
  if (!process.env.CI && spawnSync("unshare", [...namespace, "true"]).status !== 0) {
    console.warn("Skipping the test of managed settings: it needs Linux's user namespaces.");
    test.skip();
  }
  await computer.connect(workspace);
  const managed = JSON.parse(await computer.run("beckon", "setup", "--print-managed"));
  const settings = JSON.stringify({ ...managed, allowManagedHooksOnly: true });
  await computer.write("../etc/claude-code/managed-settings.json", settings);
  const ownHooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch unmanaged.txt" }] }] };
  await computer.write("../.claude/settings.json", JSON.stringify({ hooks: ownHooks }));

  await claude.start([bash("touch managed.txt")], { under: withEtc(computer.path("../etc")) });
  await openChat(page, workspace);
  await press(button(page, "Allow once"));

  await computer.gets("managed.txt");
  await expect(cards(page, "delivered")).toBeVisible();
  expect(computer.has("unmanaged.txt")).toBe(false);
});
