/**
 * A card that has just arrived or moved may be under a finger that was aiming at something else. Until it has stood
 * still for a moment it takes no clicks. The keyboard needs no such guard, since a card never takes the focus.
 */
import { useLayoutEffect, useRef } from "preact/hooks";
import { listen } from "../../store/device";

const SETTLE_MS = 500;
/** A card's own response to the person's hand, such as opening the feedback box, surprises nobody. */
const RESPONSE_MS = 200;

interface Place {
  top: number;
  bottom: number;
  layout: number[];
  touchedAt: number;
  pressedEarly: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

const places = new Map<HTMLElement, Place>();

function unsettle(element: HTMLElement, place: Place) {
  element.setAttribute("aria-disabled", "true");
  place.pressedEarly = true;
  clearTimeout(place.timer);
  place.timer = setTimeout(() => element.removeAttribute("aria-disabled"), SETTLE_MS);
}

/** The person's own scrolling moves a card too, and may be seen here before its event comes. It leaves this alone. */
function layoutOf(element: HTMLElement, top: number): number[] {
  const { scrollTop, scrollHeight, clientHeight } = element.closest(".chat-scroll, main") ?? document.body;
  return [top + scrollTop, element.offsetHeight, scrollHeight, clientHeight];
}

function measure(cause: "person" | "change" | "page") {
  const moved = [...places].filter(([element, place]) => {
    const { top, bottom } = element.getBoundingClientRect();
    const layout = layoutOf(element, top);
    const distance = Math.max(Math.abs(top - place.top), Math.abs(bottom - place.bottom));
    const relaid = layout.some((value, i) => Math.abs(value - (place.layout[i] ?? 0)) > 1);
    Object.assign(place, { top, bottom, layout });
    const surprising = cause === "page" || (cause === "change" && relaid);
    return distance > 4 && surprising && performance.now() - place.touchedAt > RESPONSE_MS;
  });
  for (const [element, place] of moved) unsettle(element, place);
}

/** For code that has scrolled the page, which would otherwise pass for the person's own scrolling. */
export const noticeScroll = () => measure("page");

function guard(event: Event) {
  if (event.type === "scroll") return measure("person");
  for (const [element, place] of places) {
    if (!element.contains(event.target as Node)) continue;
    if (event.type === "pointerdown") place.pressedEarly = element.hasAttribute("aria-disabled");
    const heldKey = event instanceof KeyboardEvent && event.repeat && event.key === "Enter";
    const stray = event.type === "click" && (event as MouseEvent).detail > 0 && place.pressedEarly;
    if (stray || (heldKey && event.target instanceof HTMLButtonElement)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type !== "pointerdown") place.touchedAt = performance.now();
  }
}

let stopWatching: (() => void) | undefined;

function watchPage() {
  const observer = new MutationObserver(() => measure("change"));
  observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  const stop = listen(["scroll", "pointerdown", "click", "keydown", "input"], guard);
  return () => {
    observer.disconnect();
    stop();
  };
}

/** Guards the element that the ref is put on, anew whenever `meaning`, what its buttons would answer, changes. */
export function useSteady(meaning: string) {
  const ref = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const place: Place = { top: 0, bottom: 0, layout: [], touchedAt: -RESPONSE_MS, pressedEarly: true };
    places.set(element, place);
    unsettle(element, place);
    stopWatching ??= watchPage();
    // The change that brought the first card came before anything was watching.
    if (places.size === 1) queueMicrotask(() => measure("change"));
    return () => {
      clearTimeout(place.timer);
      places.delete(element);
      if (places.size > 0) return;
      stopWatching?.();
      stopWatching = undefined;
    };
  }, [meaning]);
  return ref;
}
