import { stat } from "node:fs/promises";
import { bash, button, cards, expect, openChat, press, test, tool } from "../../harness/index.ts";

test("Claude Code asks, and gets a port and a secret, through beckon mcp", async ({
  claude,
  computer,
  page,
  workspace,
}) => {
  await computer.connect(workspace);
  const ask = tool("mcp__beckon__ask", { text: "Which region?", options: ["Dublin", "Ohio"] });
  const port = tool("mcp__beckon__port_request", { port: 5432, direction: "out", reason: "Run the migration" });
  const secret = tool("mcp__beckon__secret_request", { name: "DEPLOY_KEY", reason: "Deploy", file: "deploy.key" });
  const config = JSON.stringify({ mcpServers: { beckon: { command: "beckon", args: ["mcp"] } } });
  await claude.start([ask, port, secret, "All set."], {
    args: ["--mcp-config", config, "--allowedTools", "mcp__beckon"],
  });
  await workspace.onlyRequest({ kind: "question" });
  await openChat(page, workspace);

  await press(button(cards(page, "open"), "Ohio"));
  expect(await claude.model.resultOf(ask)).toMatchObject({ text: expect.stringContaining("answered:\nOhio") });

  await expect(cards(page, "open")).toContainText("Outbound");
  await press(button(cards(page, "open"), "Deny"));
  expect(await claude.model.resultOf(port)).toMatchObject({ isError: true });

  const key = "-----BEGIN KEY-----\nswordfish-tangerine é\n-----END KEY-----\n";
  await cards(page, "open").getByLabel("Value").fill(key);
  await press(button(cards(page, "open"), "Send secret"));
  expect(await claude.model.resultOf(secret)).toMatchObject({ isError: false });
  expect(await computer.read("deploy.key")).toBe(key);
  expect((await stat(computer.path("deploy.key"))).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(claude.model.requests)).not.toContain("swordfish");
  await expect(cards(page, "delivered")).toHaveCount(3);
  await workspace.onlyAgent({ kind: "claude-code", state: "idle" });
});

test("Claude Code answers a worker that it left in the background", async ({ claude, computer, page, workspace }) => {
  await computer.connect(workspace);
  await computer.write("worker.sh", 'beckon ask "Skip the slow ones?" --option Yes --option No > answer; touch done');
  await computer.write("start.sh", "BECKON_WORKER=tests nohup sh worker.sh > /dev/null 2>&1 &");
  await claude.start([bash("sh start.sh"), "It is running."], { args: ["--allowedTools", "Bash"] });
  await workspace.onlyRequest({ summary: "tests: Skip the slow ones?" });
  await claude.terminal.shows("It is running.");
  await openChat(page, workspace);

  claude.model.script(bash("beckon workers tests No"));
  await claude.submit("See to it");
  await computer.gets("done");
  expect(await computer.read("answer")).toBe("No\n");
  await expect(cards(page, "moved_on")).toContainText("Answered by the agent that started the worker.");
  await workspace.onlyAgent({ state: "idle" });
});
