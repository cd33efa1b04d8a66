import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { visits } from "../../router/location";
import { noticeScroll } from "../card/steady";

/** Rises when the person sends something, and so wants to see the end of the chat. */
export const sends = signal(0);

const NEAR_END = 48;
const MARGIN = 12;

/** Follows a chat's newest entry until the person scrolls up, and holds their place when entries above it change. */
class Place {
  private following = true;
  private top = 0;
  private anchor?: HTMLElement;
  private anchorTop = 0;

  constructor(private readonly box: HTMLElement) {}

  keep() {
    const { box, anchor } = this;
    this.scrolled();
    let top = this.top + (anchor?.isConnected ? anchor.offsetTop - this.anchorTop : 0);
    if (this.following) {
      // A request is read from its start, so following stops short of hiding that.
      const card = box.querySelector<HTMLElement>(".card.open");
      top = Math.max(top, card ? card.offsetTop - MARGIN : box.scrollHeight);
    }
    this.moveTo(top);
  }

  show(card: HTMLElement) {
    this.moveTo(card.offsetTop - MARGIN);
    this.following = this.atEnd() || card.matches(".open");
    card.focus({ preventScroll: true });
  }

  showEnd() {
    this.following = true;
    this.moveTo(this.box.scrollHeight);
  }

  scrolled() {
    if (Math.abs(this.box.scrollTop - this.top) < 1) return;
    this.following = this.atEnd();
    this.note();
  }

  private atEnd = () => this.box.scrollHeight - this.box.scrollTop - this.box.clientHeight < NEAR_END;

  private moveTo(top: number) {
    const from = this.box.scrollTop;
    if (Math.abs(top - from) >= 1) this.box.scrollTop = top;
    this.note();
    if (this.top !== from) noticeScroll();
  }

  private note() {
    this.top = this.box.scrollTop;
    const rows = [...this.box.querySelectorAll<HTMLElement>("[role=log] > *")];
    this.anchor = rows.find((row) => row.offsetTop + row.offsetHeight > this.top);
    this.anchorTop = this.anchor?.offsetTop ?? 0;
  }
}

/** Returns the ref for a chat's scrolling box, which opens at this request's card or else at the end. */
export function useChatScroll(requestId: string | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const place = useRef<Place | undefined>(undefined);
  useLayoutEffect(() => {
    const box = ref.current as HTMLElement;
    const here = new Place(box);
    place.current = here;
    const sizes = new ResizeObserver(() => here.keep());
    sizes.observe(box);
    sizes.observe(box.children[0] as Element);
    box.addEventListener("scroll", () => here.scrolled(), { passive: true });
    const sent = sends.peek();
    const unsubscribe = sends.subscribe((count) => count > sent && here.showEnd());
    return () => {
      sizes.disconnect();
      unsubscribe();
    };
  }, []);
  useLayoutEffect(() => {
    const card = requestId && ref.current?.querySelector<HTMLElement>(`[data-request="${requestId}"]`);
    if (card) place.current?.show(card);
  }, [requestId, visits.value]);
  return ref;
}
