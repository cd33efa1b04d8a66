import { button, cards, chat, expect, phone, press, test } from "../../harness/index.ts";
import { cardOf, edit, question } from "./samples.ts";

const HOST = "outside.invalid";
const markup = `<img src=//${HOST}/a onerror=alert(1)>![b](https://${HOST}/b)[c](javascript:alert(1))`;
const overridden = `${markup}\u202e`;

test("markup and direction overrides in every field an agent controls load and run nothing", async ({
  page,
  workspace,
  server,
}) => {
  const happened: string[] = [];
  page.on("request", (sent) => !sent.url().startsWith(server.url) && happened.push(sent.url()));
  page.on("dialog", (dialog) => happened.push(dialog.message()));
  const text = overridden;
  const agent = await workspace.startAgent({ project: { key: "p", name: text }, branch: text });
  await workspace.api.patch(`/projects/${(await workspace.onlyAgent()).project_id}`, { work_details: true });
  await workspace.api.patch(`/agents/${agent.id}`, { name: "<img src=x onerror=alert(1)>\u202e" });
  await agent.report(
    {
      type: "reply",
      text: `${text} &#x202E; &copy; &notit; <script>alert(1)</script>\n\n<iframe src="https://${HOST}"></iframe>`,
    },
    { type: "note", note: "error", text },
    { type: "todos", todos: [{ text, status: "in_progress" }] },
    { type: "work", text },
  );
  // With an override a call is incomplete and loses its offers, so each is sent both ways.
  for (const text of [overridden, markup]) {
    const offers = [{ id: "a", kind: "mode", scope: "session", label: text, rule: text }];
    await agent.askToRun(text, {
      tool: text,
      subagent: text,
      description: text,
      notes: [text],
      arguments: text,
      offers,
    });
    await agent.ask(edit(`@@ -1 +1 @@ ${text}\n-${text}\n+${text}!\n`, { path: text, moved_to: text }));
  }
  await agent.ask(question({ header: text, text, options: [{ label: text, description: text, preview: text }] }));
  await agent.ask({ kind: "plan", plan: text });

  const screens = [
    agent.path,
    `${agent.path}/work`,
    workspace.path,
    `${workspace.path}/inbox`,
    `${workspace.path}/inbox/permissions`,
  ];
  for (const path of screens) {
    await page.goto(path);
    await expect(page.getByRole("main").getByText(markup).first()).toBeAttached();
    if (path === agent.path) {
      await expect(cards(page, "open")).toHaveCount(6);
      await expect(chat(page)).toContainText("© &notit; <script>");
      await expect(chat(page).getByRole("link", { name: "Image: b" })).toHaveAttribute("rel", "noopener noreferrer");
    }
    await expect(
      page.locator("main :is(img, script, iframe), nav.agents img, [onerror], [href^=javascript]"),
    ).toHaveCount(0);
    expect(await page.content()).not.toContain("\u202e");
  }
  expect(happened).toEqual([]);
});

test("a command is drawn in the order a shell reads it, with odd spaces marked", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const card = cardOf(page, await agent.askToRun("mv א 1 > ב 2 #\u00a0x"));
  await page.goto(agent.path);
  await expect(card.locator("[data-label=NBSP]")).toBeVisible();
  const lefts = await card.locator("pre").evaluate(({ firstChild: text }) =>
    [...(text?.textContent ?? "")].map((_, i) => {
      const range = new Range();
      range.setStart(text as Node, i);
      range.setEnd(text as Node, i + 1);
      return range.getBoundingClientRect().left;
    }),
  );
  expect(lefts).toHaveLength(14);
  expect(lefts).toEqual([...lefts].sort((a, b) => a - b));
});

test.describe("on a phone", () => {
  test.use(phone);

  test("a huge diff and a huge command are shown whole, wrapped, and can be answered", async ({ page, workspace }) => {
    const agent = await workspace.startAgent();
    await page.goto(agent.path);
    const lines = Array.from({ length: 1200 }, (_, i) => `+export const value${i} = compute(${i}, "a few words");`);
    const calls = [
      edit(`@@ -0,0 +1,1201 @@\n${lines.join("\n")}\n+THE_END\n`, { kind: "create" }),
      { kind: "permission", tool: "Bash", action: "run", summary: `echo ${"x".repeat(60_000)} THE_END` },
    ];
    for (const call of calls) {
      const id = await agent.ask(call);
      const card = cardOf(page, id);
      await expect(card).toContainText("THE_END");
      await expect(card.getByRole("heading")).toBeInViewport();
      const clipped = await card
        .locator("pre, figure")
        .evaluate((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight);
      expect(clipped).toBe(false);
      await press(button(card, "Allow once"));
      expect(await agent.answerTo(id)).toMatchObject({ decision: "allow" });
      // A chat doesn't scroll back up, so it must have been drawn short again before the next card comes.
      await expect(card.getByText(/Delivered/)).toBeInViewport();
    }
  });
});
