import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

/** Appears late, so that a quick load shows nothing at all. */
export function Loading() {
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}
