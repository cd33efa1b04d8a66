import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../../components/Button";
import { Section } from "./Page";

interface Props {
  title: string;
  about?: string;
  onDone: () => void;
  children: ComponentChildren;
}

/** What the server tells only once. It sits in the page, where a stray Esc can't dismiss it. */
export function ShownOnce({ title, about, onDone, children }: Props) {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.focus(), []);
  return (
    <div ref={panel} class="shown-once" tabIndex={-1}>
      <Section title={title} about={about} control={<Button onClick={onDone}>Done</Button>}>
        {children}
      </Section>
    </div>
  );
}
