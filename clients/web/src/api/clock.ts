import { signal } from "@preact/signals";

let offset = 0;

/** The server's time in Unix milliseconds. Deadlines are the server's, and a device's clock may be wrong. */
export const serverNow = () => Date.now() + offset;

/** The server's time, as a signal that changes every second once the clock is started. */
export const now = signal(serverNow());

export function setServerTime(time: number) {
  // Smaller differences are the network's delay, and would make countdowns stutter.
  if (Math.abs(time - serverNow()) < 1000) return;
  offset = time - Date.now();
  now.value = time;
}

export function startClock() {
  setInterval(() => {
    now.value = serverNow();
  }, 1000);
}
