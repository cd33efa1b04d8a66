import { batch, computed, signal } from "@preact/signals";
import { parseRoute } from "./routes";

const here = () => location.pathname + location.search;

/** The path and query in the address bar. */
export const address = signal("/");
export const route = computed(() => parseRoute(address.value.split("?")[0] ?? ""));

/** Rises with every link followed, even one to the page that is already showing. */
export const visits = signal(0);

export function navigate(to: string, { replace = false } = {}) {
  history[replace || to === here() ? "replaceState" : "pushState"](null, "", to);
  batch(() => {
    address.value = here();
    visits.value++;
  });
}

/** The address that signs the person in afresh and comes back to this page. */
export const signInAddress = (again = false) =>
  `/auth/login?${new URLSearchParams({ next: address.value, ...(again && { prompt: "login" }) })}`;

/** Makes plain links to the app's own screens, and Back, work without a page load. */
export function startRouter() {
  address.value = here();
  addEventListener("popstate", () => {
    address.value = here();
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest?.("a");
    const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target || link.hash) return;
    if (link.origin !== location.origin || parseRoute(link.pathname).screen === "unknown") return;
    event.preventDefault();
    navigate(link.pathname + link.search);
  });
}
