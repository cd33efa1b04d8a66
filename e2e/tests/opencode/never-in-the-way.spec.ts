import { expect } from "../../harness/index.ts";
import { permissionPrompt, shell, test } from "../../harness/opencode.ts";

test.use({ ownServer: true });

test("the terminal works as usual with nobody in the app, and with the server stopped", async ({
  computer,
  model,
  opencode,
  server,
  workspace,
}) => {
  await computer.connect(workspace, { agents: "opencode" });
  await opencode.start([shell("touch refused.txt")]);
  const request = await workspace.onlyRequest({ summary: "touch refused.txt" });
  await opencode.answer(permissionPrompt, "Escape");
  await workspace.expectRequest(request.id, { state: "moved_on", why: "terminal_denied" });
  await workspace.onlyAgent({ state: "idle" });
  expect(computer.has("refused.txt")).toBe(false);

  await server.stop();
  model.script(shell("touch made.txt"), "It is made.");
  // The plugin runs in another thread than the dialog, which would take the keys.
  await opencode.terminal.hides(permissionPrompt);
  await opencode.terminal.type("Try another");
  await opencode.answer("Try another", "Enter");
  await opencode.answer(permissionPrompt, "Enter");
  await opencode.terminal.shows("It is made.");
  expect(computer.has("made.txt")).toBe(true);
  expect(await opencode.terminal.screen()).not.toMatch(/plugin|error/i);
});
