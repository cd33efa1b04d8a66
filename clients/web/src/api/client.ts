import { signal } from "@preact/signals";
import { setServerTime } from "./clock";
import type { List, Refusal } from "./types";

const TIMEOUT_MS = 30_000;

/** Why a call failed. The status is 0 when the server wasn't reached. */
export class Problem extends Error implements Refusal {
  constructor(
    readonly status: number,
    readonly code: string,
    readonly detail: string,
    readonly next?: Refusal["next"],
  ) {
    super(detail);
  }

  /** Whether the same call may work later with nothing changed. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export function asProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  console.error(error);
  return new Problem(0, "app_error", "Something went wrong in this page. Reload it and try again.");
}

/** Set once the server has said that this browser isn't signed in. */
export const signedOut = signal(false);

/** Browsers refuse to carry large bodies past the page's end. */
const KEEPALIVE_CHARS = 10_000;

async function exchange(method: string, path: string, body?: string) {
  let response: Response;
  let blob: Blob;
  try {
    response = await fetch(path, {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
      // An answer given just before the phone is locked must still go out.
      keepalive: method !== "GET" && (body ?? "").length < KEEPALIVE_CHARS,
    });
    blob = await response.blob();
  } catch {
    throw new Problem(0, "unreachable", "Beckon can't be reached. Check your connection and try again.");
  }
  const { headers, status } = response;
  const time = Number(headers.get("Beckon-Time"));
  if (time) setServerTime(time);
  const json = blob.size && headers.get("Content-Type")?.includes("json") ? JSON.parse(await blob.text()) : undefined;
  if (response.ok) return { json, blob, headers };
  if (status === 401) signedOut.value = true;
  const detail = json?.detail ?? `The server answered with error ${status}. Try again in a moment.`;
  throw new Problem(status, json?.code ?? "server_error", detail, json?.next);
}

const call = async <T>(method: string, path: string, body?: unknown): Promise<T> =>
  (await exchange(method, path, JSON.stringify(body))).json;

export const withQuery = (path: string, query: Record<string, string>) =>
  `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;

/** Each call resolves to the reply's JSON, or rejects with a Problem. */
export const api = {
  get: <T>(path: string) => call<T>("GET", path),
  post: <T>(path: string, body: unknown = {}) => call<T>("POST", path, body),
  put: <T>(path: string, body: unknown) => call<T>("PUT", path, body),
  patch: <T>(path: string, body: unknown) => call<T>("PATCH", path, body),
  delete: <T = void>(path: string) => call<T>("DELETE", path),
  file: (path: string): Promise<{ blob: Blob; headers: Headers }> => exchange("GET", path),

  /** Reads every page of a list. */
  async all<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    let cursor: string | null = null;
    do {
      const page: List<T> = await api.get(cursor ? withQuery(path, { cursor }) : path);
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  },
};

/** An id under which a write can be repeated harmlessly. */
export const newId = () => crypto.randomUUID();
