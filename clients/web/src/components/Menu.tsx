import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { listen } from "../store/device";

interface Props {
  /** The accessible name, where the face has no words. */
  label?: string;
  face: ComponentChildren;
  align?: "start" | "end";
  /** Links and buttons. Pressing one closes the menu. */
  children: ComponentChildren;
}

export function Menu({ label, face, align = "end", children }: Props) {
  const ref = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    function dismiss(event: Event) {
      const menu = ref.current;
      if (!menu?.open) return;
      const target = event.target as Element;
      const inside = menu.contains(target);
      const finished =
        event instanceof KeyboardEvent ? event.key === "Escape" : event.type === "click" && target.closest("a, button");
      if (inside && !finished) return;
      menu.open = false;
      if (inside) menu.querySelector("summary")?.focus();
    }
    return listen(["click", "keydown", "focusin"], dismiss);
  }, []);
  return (
    <details ref={ref} class="menu">
      <summary class={`button quiet ${label ? "square" : ""}`} aria-label={label} title={label}>
        {face}
      </summary>
      <div class={`menu-items ${align}`}>{children}</div>
    </details>
  );
}
