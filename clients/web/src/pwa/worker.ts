/** Registers the service worker. Only an installed app, or a browser that is notified, has one. */
export async function registerWorker() {
  await navigator.serviceWorker.register("/sw.js");
  return navigator.serviceWorker.ready;
}

export async function currentSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration();
  return (await registration?.pushManager?.getSubscription()) ?? undefined;
}

/** Stops this browser's notifications. The server drops the channel once its push service says that it is gone. */
export async function unsubscribe() {
  await (await currentSubscription())?.unsubscribe();
}

/** Safari gets no push to take a notification down, so coming to the installed app clears them all. */
export async function startInstalled() {
  const registration = await registerWorker();
  async function clear() {
    if (document.hidden) return;
    for (const notification of (await registration.getNotifications?.()) ?? []) notification.close();
  }
  document.addEventListener("visibilitychange", clear);
  await clear();
}
