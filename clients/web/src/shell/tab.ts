import { computed, effect } from "@preact/signals";
import { waiting } from "../store/requests";
import { screenTitle } from "./title";

/** Puts what needs this person in the tab's title and icon, and on the installed app's badge. */
export function showWaitingInTab() {
  const count = computed(() => waiting.value.length);
  effect(() => {
    document.title = `${count.value ? `(${count.value}) ` : ""}${screenTitle.value && `${screenTitle.value} · `}Beckon`;
  });
  count.subscribe((n) => {
    document.querySelector("link[rel=icon]")?.setAttribute("href", n ? "/icon-waiting.svg" : "/icon.svg");
    // It is refused wherever the app isn't installed.
    navigator.setAppBadge?.(n).catch(() => {});
  });
}
