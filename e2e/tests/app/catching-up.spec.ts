import type { Locator, Page, Request, WebSocketRoute } from "@playwright/test";
import { button, cards, chat, expect, press, test } from "../../harness/index.ts";
import { cardOf, messageBox } from "./samples.ts";

const connection = (page: Page) => page.getByRole("status", { name: "Connection" });

/** Stands between the page and its socket, to cut it or to lose what it pushes. */
async function tapSocket(page: Page) {
  const line = { down: false, deaf: false, subscribed: 0, sockets: [] as WebSocketRoute[] };
  await page.routeWebSocket(/./, (socket) => {
    if (line.down) return socket.close();
    line.sockets.push(socket);
    socket.connectToServer().onMessage((frame) => {
      const subscribed = String(frame).includes('"subscribed"');
      if (subscribed || !line.deaf) socket.send(frame);
      if (subscribed) line.subscribed++;
    });
  });
  return line;
}

/** Passes a minute at a time, since a longer jump is taken for a sleep, and only between reads, which it would time out. */
async function showsInTime(place: Locator, text: string) {
  const page = place.page();
  const reads = new Set<Request>();
  page.on("request", (read) => reads.add(read));
  page.on("requestfinished", (read) => reads.delete(read));
  page.on("requestfailed", (read) => reads.delete(read));
  await expect(async () => {
    await expect.poll(() => reads.size).toBe(0);
    await page.clock.fastForward("01:00");
    await expect(place).toContainText(text, { timeout: 250 });
  }).toPass({ intervals: [0] });
}

test("a waiting card is there after a reload and on a second device", async ({ page, pageOf, owner, workspace }) => {
  const id = await (await workspace.startAgent()).askToRun("npm test");
  await page.goto(`${workspace.path}/requests/${id}`);
  await page.reload();
  await expect(cards(page, "open")).toContainText("npm test");
  const second = await pageOf(owner);
  await second.goto("/");
  await press(button(second, "Allow once"));
  await expect(cardOf(page, id)).toContainText("Allowed by Maya");
});

test("after a dropped socket the page says so, and then shows the truth", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const stale = await agent.askToRun("ls");
  const line = await tapSocket(page);
  await page.goto(agent.path);
  await expect.poll(() => line.subscribed).toBeGreaterThan(0);
  line.down = true;
  for (const socket of line.sockets) await socket.close();
  await expect(connection(page)).toContainText("Reconnecting");
  await agent.report({ type: "outcome", request: stale, outcome: "moved_on", why: "terminal_denied" });
  await agent.reply("Trying another way.");
  await agent.askToRun("make");
  line.down = false;
  await expect(connection(page)).toBeEmpty();
  await expect(chat(page)).toContainText(/Denied in the terminal.*Trying another way.*make/);
});

test("lost pushes are made good on waking, and in time without that", async ({ page, workspace }) => {
  const agent = await workspace.startAgent();
  const line = await tapSocket(page);
  line.deaf = line.down = true;
  await page.clock.install();
  await page.goto(agent.path);
  await expect(messageBox(page)).toBeVisible();
  // The read that follows a subscription mustn't bring the request, and only a reconnection shows when it is over.
  await expect(connection(page)).toContainText("Reconnecting");
  line.down = false;
  await expect(connection(page)).toBeEmpty();
  const id = await agent.askToRun("npm test");
  await page.clock.fastForward("08:00:00");
  await expect(cardOf(page, id).getByRole("timer")).toHaveText(/^5\d:\d\d left$/);
  await expect.poll(() => line.subscribed).toBe(2);
  await expect(connection(page)).toBeEmpty();
  await agent.reply("Nobody pushed this.");
  await showsInTime(chat(page), "Nobody pushed this.");
});

for (const screen of ["Inbox", "home", "far end of a chat"] as const) {
  test(`a lost correction of a delivered answer reaches the ${screen} in time`, async ({ page, workspace }) => {
    const agent = await workspace.startAgent();
    const id = await agent.askToRun("npm test");
    const line = await tapSocket(page);
    await page.clock.install();
    await page.goto(
      { Inbox: `${workspace.path}/inbox`, home: workspace.path, "far end of a chat": agent.path }[screen],
    );
    const main = page.getByRole("main");
    await expect(main).toContainText("npm test");
    await expect.poll(() => line.subscribed).toBeGreaterThan(0);
    await workspace.api.post(`/requests/${id}/answer`, { decision: "allow" });
    await agent.report({ type: "outcome", request: id, outcome: "delivered" });
    await expect(main).toContainText(/delivered/i);
    if (screen === "far end of a chat") {
      for (let n = 1; n <= 55; n++) await agent.reply(`Step ${n}.`);
      await expect(main).toContainText("Step 55.");
    }
    line.deaf = true;
    await agent.report({ type: "outcome", request: id, outcome: "moved_on", why: "terminal_denied" });
    await showsInTime(main, "Denied in the terminal");
  });
}

test("being signed out loses neither the page nor the draft", async ({ page, owner, workspace }) => {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await messageBox(page).fill("Half a thought");
  await page.context().clearCookies();
  await page.keyboard.press("Enter");
  const address = await page.getByRole("link", { name: "Sign in" }).getAttribute("href");
  await page.goto(`${address}&${new URLSearchParams({ login_hint: owner.email })}`);
  await expect(messageBox(page)).toHaveValue("Half a thought");
  await page.getByLabel("Account").click();
  await button(page, "Sign out").click();
  await expect(page.getByRole("heading", { name: "Welcome to Beckon" })).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("thought");
});

test.describe("as time passes", () => {
  test.use({ ownServer: true });

  test("a request expires and can be asked again, and the sign-in warns before it lapses", async ({
    page,
    server,
    workspace,
  }) => {
    const agent = await workspace.startAgent();
    const id = await agent.ask(
      { kind: "permission", tool: "Bash", action: "run", summary: "ls" },
      { lingers: true, wait_seconds: 120 },
    );
    await page.goto(agent.path);
    await expect(cardOf(page, id).getByRole("timer")).toHaveText(/^[012]:\d\d left$/);
    await server.advance(121);
    await expect(cardOf(page, id)).toContainText("Expired");
    await button(page, "Ask again").click();
    await expect.poll(() => agent.collect(id)).toMatchObject({ again: true });

    await server.advance(6.5 * 24 * 3600);
    const later = await workspace.startAgent();
    await page.goto(later.path);
    await expect(page.getByRole("banner")).toContainText("Your sign-in lapses in 11 h");
    await server.advance(24 * 3600);
    await page.reload();
    const again = page.getByRole("main").getByRole("link", { name: "Sign in again" });
    await expect(again).toHaveAttribute("href", `/auth/login?next=${encodeURIComponent(later.path)}&prompt=login`);
  });
});
