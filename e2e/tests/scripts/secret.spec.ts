import { createHash } from "node:crypto";
import { bash, button, cards, expect, press, test } from "../../harness/index.ts";
import { filesWith, spellings } from "../../harness/traces.ts";

test.use({ ownServer: true });

const value = "sk_live_swordfish-tangerine";

test("a secret goes from the browser to a child process, and to no request, table, log or model", async ({
  claude,
  computer,
  page,
  server,
  workspace,
}) => {
  const traffic: string[] = [];
  page.on("request", (request) => traffic.push(`${request.url()} ${request.postData()}`));
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => traffic.push(String(payload))));
  await computer.connect(workspace, { detail: "summary" });
  // The child is careless: it prints the value too.
  await computer.write(
    "deploy.sh",
    'printf %s "$STRIPE_KEY" | { sha256sum || shasum -a 256; }; env | grep STRIPE; echo "$STRIPE_KEY" >&2',
  );
  // Only by its full path can the asker be found and frozen.
  const deploy = bash(`"${computer.bin}/beckon" secret STRIPE_KEY --reason "Deploy the shop" -- sh deploy.sh`);
  await claude.start([deploy, "Deployed."], { args: ["--allowedTools", "Bash"] });
  const request = await workspace.onlyRequest({ kind: "secret" });
  await workspace.onlyAgent({ kind: "claude-code", state: "needs_you", reason: "secret" });

  await page.goto(`${workspace.path}/inbox`);
  await page.getByRole("banner").getByRole("link", { name: "Open the form" }).click();
  const card = cards(page, "open");
  await expect(card).toContainText("sh deploy.sh");
  await card.getByLabel("Value").fill(`${value}\n`);
  traffic.push(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])));

  // The asker is held up, so that the tables are searched while they hold the answer.
  const thaw = await computer.freezeBeckon();
  await press(button(card, "Send secret"));
  await expect(cards(page, "answered")).toBeVisible();
  await server.stop();
  expect(await filesWith(request.id, server.data)).toContainEqual(expect.stringContaining("dynamodb"));
  expect(await filesWith(value, server.data)).toEqual([]);
  await server.start();
  expect(claude.model.requests).toHaveLength(1);
  await thaw();

  const { text } = await claude.model.resultOf(deploy);
  expect(text).toContain(createHash("sha256").update(value).digest("hex"));
  expect(text).toContain("STRIPE_KEY=[STRIPE_KEY]");
  await workspace.expectRequest(request.id, { state: "delivered" });
  await workspace.onlyAgent({ state: "idle" });

  expect(traffic.join()).toContain('"sealed":');
  const seen = [...traffic, server.output, JSON.stringify(claude.model.requests)].join();
  expect(spellings(value).filter((spelling) => seen.includes(spelling))).toEqual([]);
  await claude.submit("/exit");
  await claude.terminal.exits();
  await expect.poll(() => computer.beckonProcesses()).toEqual([]);
  expect(await filesWith(value, computer.root)).toEqual([]);
  expect(await filesWith(value, server.data)).toEqual([]);
});
