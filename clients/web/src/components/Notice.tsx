import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** A bad notice is announced as an alert. */
  tone?: "plain" | "good" | "bad";
  icon?: IconName;
  action?: ComponentChildren;
  children: ComponentChildren;
}

const icons = { plain: "info", good: "done", bad: "alert" } as const;

export function Notice({ tone = "plain", icon, action, children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon name={icon ?? icons[tone]} />
      <div class="notice-text">{children}</div>
      {action}
    </div>
  );
}
