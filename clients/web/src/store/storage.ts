import { signal } from "@preact/signals";

const PREFIX = "beckon:";
const DAY_MS = 24 * 60 * 60 * 1000;

/** Rises when what is stored changes, here or in another tab. */
export const storageVersion = signal(0);

/** Storage may be full or forbidden. The app then works on, and only remembers less. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const read = (name: string): { value: unknown; until: number } | undefined =>
  attempt((storage) => JSON.parse(storage.getItem(name) ?? "null") ?? undefined);

export const recall = <T>(key: string) => read(PREFIX + key)?.value as T | undefined;

/** Keeps a value in this browser for some days. Never pass it an agent's words. */
export function remember(key: string, value: unknown, days = 30) {
  attempt((storage) => storage.setItem(PREFIX + key, JSON.stringify({ value, until: Date.now() + days * DAY_MS })));
}

export const forget = (key: string) => attempt((storage) => storage.removeItem(PREFIX + key));

function forgetWhere(unwanted: (name: string) => boolean) {
  attempt((storage) => {
    for (const name of Object.keys(storage)) if (name.startsWith(PREFIX) && unwanted(name)) storage.removeItem(name);
  });
}

export const forgetEverything = () => forgetWhere(() => true);

export function startStorage() {
  forgetWhere((name) => (read(name)?.until ?? 0) < Date.now());
  addEventListener("storage", () => storageVersion.value++);
}
