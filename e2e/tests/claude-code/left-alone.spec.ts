import { createECDH, randomBytes } from "node:crypto";
import { bash, expect, permissionPrompt, test } from "../../harness/index.ts";

test.use({ ownServer: true });

test.beforeEach(({ computer, workspace }) => computer.connect(workspace));

const allowing = (command: string) => ({ args: ["--allowedTools", `Bash(${command})`] });

test("a turn that ends with nobody at the terminal is announced", async ({ claude, computer, workspace }) => {
  await workspace.api.get("/notifications"); // A browser first reads the key that it subscribes with.
  await workspace.api.post("/notifications/channels", {
    endpoint: "https://fcm.googleapis.com/fcm/send/one",
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
    label: "Phone",
  });
  const slow = await computer.slowCommand();
  await claude.start([bash(slow.command), "Finished."], allowing(slow.command));
  await slow.started();
  await workspace.onlyAgent({ state: "working" });

  await claude.terminal.leave();
  await slow.finish();

  await expect.poll(() => workspace.person.api.items("/_local/pushes")).toHaveLength(1);
});

test("a subagent's request is held for an empty terminal, until a key", async ({ claude, computer, workspace }) => {
  const slow = await computer.slowCommand();
  const subagent = claude.model.subagent(bash(slow.command), bash("touch helper.txt"));
  await claude.start([subagent, "It is on it."], allowing(slow.command));
  await slow.started();
  await claude.terminal.shows("It is on it.");
  await claude.terminal.leave();
  await slow.finish();
  const request = await workspace.onlyRequest();
  expect(await claude.terminal.screen()).not.toMatch(permissionPrompt);

  await claude.terminal.press("BSpace");

  await claude.terminal.shows(permissionPrompt);
  await workspace.expectRequest(request.id, { state: "moved_on", why: "handed_over" });
});
