import { computed, signal } from "@preact/signals";
import { route } from "../router/location";
import { narrow } from "./device";

/** The chat has the whole window. */
export const expanded = signal(false);

/** The workspace had no agents when its first screen opened, so that screen is the guide until the person leaves it. */
export const guiding = signal(false);

/** Where the list of agents is, if it is on screen. */
export const listPlace = computed(() => {
  const { screen } = route.value;
  if (screen === "settings" || expanded.value) return undefined;
  if (!narrow.value) return "side";
  return screen === "home" && !guiding.value ? "main" : undefined;
});
