import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

interface TextProps extends Props<string> {
  type?: "text" | "date" | "password" | "search";
  placeholder?: string;
  required?: boolean;
  hideLabel?: boolean;
}

export function TextField({ label, hideLabel, onChange, type = "text", ...rest }: TextProps) {
  return (
    <label class="field">
      {hideLabel ? <span class="unseen">{label}</span> : label}
      <input
        {...rest}
        type={type as "text"}
        autocomplete="off"
        // Enter in a search box would save the form around it.
        onKeyDown={(event) => type === "search" && event.key === "Enter" && event.preventDefault()}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export interface Option<T> {
  value: T;
  label: string;
  about?: string;
}

/** The options in a table of labels, in its order. */
export const optionsOf = <T extends string>(table: Record<T, { label: string; about?: string }>): Option<T>[] =>
  (Object.keys(table) as T[]).map((value) => ({ ...table[value], value }));

type ChoiceProps<T> = Props<T> & { options: Option<T>[] };

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Radio buttons, each with a line that says what it means. */
export function Choice<T extends string>(props: ChoiceProps<T> & { hideLabel?: boolean }) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={props.hideLabel ? "unseen" : undefined}>{props.label}</legend>
      {props.options.map(({ value, label, about }) => (
        <label key={value} class="choice-option">
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          <span>
            {label} <span class="muted small">{about}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
