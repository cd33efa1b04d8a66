import type { ComponentChildren } from "preact";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** The switch's name. It is shown beside it unless `hideLabel` is set. */
  label: ComponentChildren;
  hideLabel?: boolean;
  disabled?: boolean;
  title?: string;
}

/** Shows `checked` and nothing else, so it moves only once the server has agreed. */
export function Switch({ checked, onChange, label, hideLabel, ...rest }: Props) {
  return (
    <button
      {...rest}
      type="button"
      role="switch"
      class="switch"
      aria-checked={checked}
      onClick={() => onChange(!checked)}
    >
      <span class={hideLabel ? "unseen" : undefined}>{label}</span>
      <span class="switch-track" />
    </button>
  );
}
