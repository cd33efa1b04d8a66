import { createECDH, randomBytes } from "node:crypto";
import type { Page } from "@playwright/test";
import ece from "http_ece";
import type { Json } from "../../harness/api.ts";
import { button, expect, expectAccessible, test, type Workspace } from "../../harness/index.ts";
import { openSettings, rows, save } from "../team/settings.ts";

test.use({ ownServer: true });

/**
 * Adds the browser in the settings. Only the way from the push service is played here:
 * `deliver` decrypts what the server sent it, and has Chromium hand that to the service worker.
 */
async function addBrowser(page: Page, workspace: Workspace) {
  const [privateKey, authSecret, origin] = [createECDH("prime256v1"), randomBytes(16), workspace.person.server.url];
  const keys = { p256dh: privateKey.generateKeys("base64url"), auth: authSecret.toString("base64url") };
  await page.context().grantPermissions(["notifications"]);
  await page.addInitScript((keys) => {
    const toJSON = () => ({ endpoint: "https://fcm.googleapis.com/fcm/send/one", keys });
    PushManager.prototype.subscribe = async () => ({ toJSON }) as unknown as PushSubscription;
  }, keys);
  const devtools = await page.context().newCDPSession(page);
  let registrationId = "";
  devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => {
    registrationId = registrations[0]?.registrationId ?? registrationId;
  });
  await devtools.send("ServiceWorker.enable");
  await openSettings(page, workspace, "notifications");
  await button(page, "Add this browser").click();
  await expect(rows(page, "Channels")).toHaveCount(1);
  await expect.poll(() => registrationId && page.context().serviceWorkers().length).toBe(1);

  let delivered = 0;
  const pushes = () => workspace.person.api.items("/_local/pushes");
  return async function deliver() {
    await expect.poll(async () => (await pushes()).length).toBeGreaterThan(delivered);
    const body = Buffer.from((await pushes())[delivered++].body, "base64");
    const data = ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret }).toString();
    // Chromium can lose a notification if the list is read while it is being shown, so this returns only once it is.
    const [worker] = page.context().serviceWorkers();
    await worker?.evaluate(() => {
      const scope = self as Json;
      const show = ServiceWorkerRegistration.prototype.showNotification.bind(scope.registration);
      scope.wasShown = new Promise((resolve) => {
        scope.registration.showNotification = (...args: [string]) => show(...args).then(resolve);
      });
    });
    await devtools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data });
    await worker?.evaluate(() => (self as Json).wasShown);
  };
}

const shown = (page: Page) =>
  page.evaluate(async () => {
    const notifications = await (await navigator.serviceWorker.ready).getNotifications();
    return notifications.map(({ title, body, actions }: Json) => ({ title, body, buttons: actions.length }));
  });

test("a push is shown by the service worker, answers, and is taken down", async ({ page, workspace, server }) => {
  const deliver = await addBrowser(page, workspace);
  const agent = await workspace.startAgent();
  const announce = async (command: string) => {
    const id = await agent.askToRun(command);
    await server.advance(125);
    await deliver();
    const title = `${agent.name} needs permission · storefront`;
    await expect.poll(() => shown(page)).toEqual([{ title, body: `Bash: ${command}`, buttons: 2 }]);
    return id;
  };

  await workspace.api.post(`/requests/${await announce("make lint")}/answer`, { decision: "deny" });
  // With the worker's timers held, the outcome stays for as long as this takes to look at it.
  const [worker] = page.context().serviceWorkers();
  await worker?.evaluate(() => {
    const scope = self as Json;
    scope.setTimeout = (run: (tag: string) => void, _: number, tag: string) => {
      scope.later = () => run(tag);
    };
  });
  await deliver();
  await expect.poll(() => shown(page)).toMatchObject([{ body: expect.stringMatching(/^Denied by/), buttons: 0 }]);
  await worker?.evaluate(() => (self as Json).later());
  await expect.poll(() => shown(page)).toEqual([]);

  const id = await announce("make test");
  await worker?.evaluate(async () => {
    const scope = self as Json;
    const [notification] = await scope.registration.getNotifications();
    scope.dispatchEvent(new scope.NotificationEvent("notificationclick", { notification, action: "allow" }));
  });
  expect(await agent.answerTo(id)).toMatchObject({ decision: "allow" });
  await openSettings(page, workspace, "audit");
  await expect(page.getByText("From a notification")).toHaveCount(1);
});

test("the settings send a test, and the worker caches nothing", async ({ page, workspace, server }, info) => {
  const deliver = await addBrowser(page, workspace);
  await page.getByRole("button", { name: "Send a test" }).click();
  await deliver();
  await expect.poll(() => shown(page)).toMatchObject([{ title: "A test from Beckon" }]);
  await page.getByLabel("Quiet from").selectOption("22:00");
  await save(page, "Times");
  await page.reload();
  await expect(page.getByLabel("Quiet until")).toHaveValue("08:00");
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("settings.png") });
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
  const routes = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((entry: Json) => entry.workerMatchedSourceType),
  );
  expect(new Set(routes), "the app's own requests don't wait for the worker").toEqual(new Set(["network"]));

  await server.stop();
  await page.reload();
  await expect(page.getByRole("heading", { name: "Beckon can't be reached" })).toBeVisible();
});

test("the daily email leads to the card, and unsubscribes", async ({ page, workspace, server }, info) => {
  const agent = await workspace.startAgent();
  await agent.askToRun("make deploy");
  await agent.ask({ kind: "plan", plan: "Ship it." });
  const digest_at = new Date(Date.now() + 5 * 60_000).toISOString().slice(11, 16);
  await workspace.api.send("PUT", "/notifications", { all: false, zone: "UTC", digest_at });
  await server.advance(400);
  const { messages } = await (await fetch(`${server.url}/_local/emails`)).json();
  const [email] = Object.values(messages).flat() as Json[];
  expect(email).toMatchObject({ Subject: "2 requests are waiting in Acme" });
  async function follow(name: string) {
    await page.goto("about:blank");
    await page.setContent(email.BodyHtml);
    await page.screenshot({ path: info.outputPath("digest.png") });
    await page.getByRole("link", { name }).click();
  }

  await follow("needs permission");
  await expect(page.getByText("make deploy").first()).toBeVisible();
  await follow("Unsubscribe");
  await button(page, "Unsubscribe").click();
  await expect(page.getByText("You won't get the daily email any more.")).toBeVisible();
  expect((await workspace.api.get("/notifications")).choices.digest_at).toBeUndefined();
});

test("a channel that fails says so on its row", async ({ page, workspace }) => {
  // A test stack has no stand-in for this service, and calls nothing outside the machine.
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await workspace.api.post("/notifications/channels", {
    endpoint: "https://web.push.apple.com/a",
    label: "Phone",
    ...keys,
  });
  await openSettings(page, workspace, "notifications");
  await button(page, "Send a test to Phone").click();
  await expect(rows(page, "Channels")).toContainText("Failing");
  await page.reload();
  await expect(rows(page, "Channels")).toHaveText([/Failing.*push service couldn't be reached/]);
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
});

test("in Safari on an iPhone, the settings say how to install the app", async ({ page, workspace }) => {
  await page.addInitScript(() => {
    Reflect.deleteProperty(window, "PushManager");
    Object.defineProperties(navigator, { maxTouchPoints: { value: 5 }, userAgent: { value: "Mozilla/5.0 (iPhone)" } });
  });
  await openSettings(page, workspace, "notifications");
  await expect(page.getByText("Add to Home Screen")).toBeVisible();
  await expect(button(page, "Add this browser")).toHaveCount(0);
  await expectAccessible(page);
});
