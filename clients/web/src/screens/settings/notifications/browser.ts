import { api, Problem } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { currentSubscription, registerWorker } from "../../../pwa/worker";
import { apiPath } from "../../../store/session";

export const canPush = () => "serviceWorker" in navigator && "PushManager" in window;

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export const isIPhone = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

function label() {
  const first = (names: string[]) => names.find((name) => navigator.userAgent.includes(name));
  const browser = first(["Firefox", "Edg", "Chrome"])?.replace("Edg", "Edge") ?? "Safari";
  const system = first(["iPhone", "iPad", "Android", "Mac", "Windows", "Linux"]);
  return system ? `${browser} on ${system}` : browser;
}

const refused = (detail: string) => new Problem(403, "push_refused", detail);

/** Call it straight from a press: Safari asks for permission only then. */
export async function subscribe(applicationServerKey: string) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw refused("This browser blocks Beckon's notifications. Allow them in its site settings, then try again.");
  }
  const { pushManager } = await registerWorker();
  const fresh = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  // One that was made with another key has to go first.
  const subscription = await fresh()
    .catch(async () => {
      await (await currentSubscription())?.unsubscribe();
      return fresh();
    })
    .catch(() => {
      throw refused("This browser couldn't reach its push service. Private windows have none.");
    });
  const { endpoint, keys } = subscription.toJSON();
  await api.post<Schemas["NotificationChannel"]>(apiPath("/notifications/channels"), {
    endpoint,
    p256dh: keys?.p256dh,
    auth: keys?.auth,
    label: label(),
  });
}
