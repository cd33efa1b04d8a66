import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useTitle } from "../../../shell/title";

interface Props {
  title: string;
  about?: ComponentChildren;
  /** Shown beside the title: a button, a switch or a value. */
  control?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, about, control, children, above }: Props & { above?: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="settings-page">
      <div class="settings-head">
        {above}
        <h1>{title}</h1>
        {control}
        {about && <p class="muted">{about}</p>}
      </div>
      {children}
    </div>
  );
}

/** One setting, or one group of facts, in a box. */
export function Section({ title, about, control, children }: Props) {
  const heading = useId();
  return (
    <section class="box stack" aria-labelledby={heading}>
      <div class="settings-head">
        <h2 id={heading}>{title}</h2>
        {control}
        {about && <p class="muted">{about}</p>}
      </div>
      {children}
    </section>
  );
}
