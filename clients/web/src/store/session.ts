import { computed, signal } from "@preact/signals";
import { api } from "../api/client";
import type { Me, Schemas } from "../api/types";
import { route } from "../router/location";
import { forgetEverything } from "./storage";

/** The signed-in person. Screens are shown only once it is set. */
export const me = signal<Me>();

export const workspaceId = computed(() => route.value.workspace);

/** The workspace in the address bar, with this person's place in it. */
export const workspace = computed(() => me.value?.workspaces.find((w) => w.id === workspaceId.value));

/** The API's path for something in this workspace. */
export const apiPath = (path = "") => `/v1/workspaces/${workspaceId.value}${path}`;

/** The app's address for something in this workspace. */
export const appPath = (path = "") => `/w/${workspaceId.value}${path}`;

let reads = 0;

export async function refreshMe() {
  const read = ++reads;
  const person = await api.get<Me>("/v1/me");
  if (read === reads || !me.value) me.value = person;
}

export async function signOut(everywhere: boolean) {
  const { url } = await api.post<Schemas["SignedOut"]>("/auth/logout", { everywhere });
  forgetEverything();
  await import("../pwa/worker").then((pwa) => pwa.unsubscribe()).catch(() => {});
  location.assign(url);
}
