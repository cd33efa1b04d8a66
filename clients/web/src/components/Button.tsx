import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon";

type Props = Pick<
  ButtonHTMLAttributes<HTMLButtonElement>,
  "children" | "onClick" | "disabled" | "title" | "autofocus" | "aria-label" | "aria-expanded" | "aria-describedby"
> & {
  type?: "button" | "submit";
  kind?: "primary" | "quiet" | "danger";
  icon?: IconName;
  /** Ignores presses, but unlike `disabled` keeps the focus. */
  busy?: boolean;
};

export function Button({ kind, icon, busy, children, onClick, type = "button", ...rest }: Props) {
  return (
    <button
      title={children ? undefined : rest["aria-label"]}
      {...rest}
      type={type}
      class={`button ${kind ?? ""} ${children ? "" : "square"}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
