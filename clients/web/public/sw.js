// The service worker. It shows notifications and an offline page, and caches nothing,
// so it holds no content and can't leave an old app behind after a deploy.

// Where the browser can be told, only a page's own load wakes this worker: an answer, or the speech model, goes past it.
const PAST_THE_WORKER = ["cors", "no-cors", "same-origin"].map((requestMode) => ({
  condition: { requestMode },
  source: "network",
}));

self.addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(event.addRoutes?.(PAST_THE_WORKER).catch(() => {}));
});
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

/** Has the app's badge count the requests that are shown, but for the one with this tag. */
async function count(answeredTag) {
  const shown = await self.registration.getNotifications();
  const waiting = shown.filter(({ tag, data }) => tag !== answeredTag && data?.request);
  await navigator.setAppBadge?.(waiting.length).catch(() => {});
}

// Chrome looks for a notification once a push's event is over, and Firefox three seconds after the push. Finding none,
// the one may show a message of its own, and the other in time ends the subscription. So an outcome stays this long.
const OUTCOME_MS = 5000;

async function takeDown(tag) {
  for (const notification of await self.registration.getNotifications({ tag })) notification.close();
}

async function receive(message) {
  await show(message);
  if (message.closed) setTimeout(takeDown, OUTCOME_MS, message.tag);
  // A finished turn or a test says nothing of what is waiting.
  if (message.closed || message.request) await count();
}

self.addEventListener("push", (event) => event.waitUntil(receive(event.data.json())));

async function answer(message, decision) {
  // An answer may have arrived although its reply didn't.
  let trouble = { title: "Your answer may not have gone through", body: "Open Beckon to see." };
  try {
    const reply = await fetch(`${message.request}/answer?push=true`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ decision }),
    });
    if (reply.ok) return await count(message.tag);
    if (reply.status < 500) trouble = { title: "Your answer didn't go through", body: (await reply.json()).detail };
  } catch {}
  await show({ tag: message.tag, url: message.url, ...trouble });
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
