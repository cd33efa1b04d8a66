import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export const screenTitle = signal("");

/** Names the tab after the screen. */
export function useTitle(title: string) {
  useEffect(() => {
    screenTitle.value = title;
  }, [title]);
}
