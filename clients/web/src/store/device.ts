import { signal } from "@preact/signals";

/** Whether there is room for only one pane. The style sheets use the same width. */
export const narrow = signal(false);

export const visible = signal(true);

/** Calls `listener` on each event of these types, until the returned function is called. */
export function listen(types: string[], listener: (event: Event) => void): () => void {
  const stop = new AbortController();
  for (const type of types) addEventListener(type, listener, { capture: true, signal: stop.signal });
  return () => stop.abort();
}

export function watchDevice() {
  const query = matchMedia("(max-width: 760px)");
  const update = () => {
    narrow.value = query.matches;
    visible.value = !document.hidden;
  };
  query.addEventListener("change", update);
  listen(["visibilitychange"], update);
  update();
}
