import { execFile } from "node:child_process";
import { copyFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { bash, expect, test } from "../../harness/index.ts";
import { checkout } from "../../harness/programs.ts";

const exec = promisify(execFile);
const agentSdk = "@anthropic-ai/claude-agent-sdk@0.3.328";

test("the Claude Agent SDK example asks a person", { tag: "@slow" }, async ({ claude, computer, model, workspace }) => {
  test.slow();
  const packages = join(checkout, ".build/sdks");
  const beckonSdk = join(packages, (await readdir(packages)).find((name) => name.endsWith(".tgz")) ?? "");
  const install = ["install", "--prefix", computer.project, "--prefer-offline", "--no-audit", "--no-fund"];
  await exec("npm", [...install, beckonSdk, agentSdk]);
  await copyFile(join(checkout, "clients/sdk/typescript/examples/can-use-tool.mjs"), computer.path("example.mjs"));

  const refused = bash("touch refused.txt");
  model.script(refused, bash("touch allowed.txt"), "All done.");
  const beckon = { BECKON_SERVER: workspace.person.server.url, BECKON_KEY: await workspace.reportKey() };
  const running = exec(process.execPath, ["example.mjs", "Get to work"], {
    cwd: computer.project,
    env: { ...computer.env, ...claude.env, ...beckon },
  });

  const first = await workspace.onlyRequest({ summary: "touch refused.txt", complete: true });
  await workspace.api.post(`/requests/${first.id}/answer`, { decision: "deny", feedback: "Use another name" });
  expect(await model.resultOf(refused)).toEqual({ isError: true, text: expect.stringContaining("Use another name") });
  const second = await workspace.onlyRequest({ summary: "touch allowed.txt" });
  await workspace.api.post(`/requests/${second.id}/answer`, { decision: "allow" });

  expect((await running).stdout).toContain("All done.");
  expect([computer.has("refused.txt"), computer.has("allowed.txt")]).toEqual([false, true]);
  expect(await workspace.api.items("/agents")).toEqual([]);
});
