// The service worker. It shows notifications and an offline page, and caches nothing,
// so it holds no content and can't leave an old app behind after a deploy.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="20">
<title>Offline · Beckon</title>
<main style="max-width: 26rem; margin: 20vh auto; padding: 0 1rem; font-family: system-ui, sans-serif">
<h1 style="font-size: 1.25rem">Beckon can't be reached</h1>
<p>Your agents carry on, and can still be answered in their terminals.</p>
<p><a href="">Try again</a></p>
</main>`;

self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (event.request.mode !== "navigate" || (pathname !== "/" && !pathname.startsWith("/w/"))) return;
  const offline = () => new Response(OFFLINE_PAGE, { status: 503, headers: { "Content-Type": "text/html" } });
  event.respondWith(fetch(event.request).catch(offline));
});

const BUTTONS = { allow: "Allow once", deny: "Deny" };

function show(message) {
  return self.registration.showNotification(message.title, {
    tag: message.tag,
    body: message.body,
    data: message,
    icon: "/apple-touch-icon.png",
    badge: "/badge.png",
    silent: !!message.closed,
    renotify: !message.closed,
    actions: (message.buttons ?? []).map((action) => ({ action, title: BUTTONS[action] })),
  });
}

/** Takes down the notification with this tag, if any, and has the app's badge count the requests that are left. */
async function tidy(closedTag) {
  const shown = await self.registration.getNotifications();
  shown.find(({ tag }) => tag === closedTag)?.close();
  const waiting = shown.filter(({ tag, data }) => tag !== closedTag && data?.request);
  await navigator.setAppBadge?.(waiting.length).catch(() => {});
}

// A browser wants every push to show something, so an outcome is shown, silently, before it is taken down.
self.addEventListener("push", (event) => {
  const message = event.data.json();
  event.waitUntil(show(message).then(() => tidy(message.closed && message.tag)));
});

async function answer(message, decision) {
  let refusal = "Beckon can't be reached.";
  try {
    const reply = await fetch(`${message.request}/answer`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ decision }),
    });
    if (reply.ok) return await tidy(message.tag);
    refusal = (await reply.json()).detail ?? refusal;
  } catch {}
  await show({ tag: message.tag, url: message.url, title: "Your answer didn't go through", body: refusal });
}

async function open(url) {
  const [tab] = await self.clients.matchAll({ type: "window" });
  if (!tab) return self.clients.openWindow(url);
  await tab.focus();
  return tab.navigate(url);
}

self.addEventListener("notificationclick", (event) => {
  const { notification, action } = event;
  notification.close();
  event.waitUntil(action ? answer(notification.data, action) : open(notification.data.url));
});
