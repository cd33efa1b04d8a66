import type { TextareaHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { characters, plural } from "../text/words";

/** The server's limit on a message, on feedback and on a free answer. */
const LIMIT = 2000;

export const tooLong = (text: string) => characters(text) > LIMIT;

type Props = Pick<TextareaHTMLAttributes<HTMLTextAreaElement>, "id" | "placeholder" | "onKeyDown" | "enterkeyhint"> & {
  label: string;
  value: string;
  onChange: (text: string) => void;
};

/** A box that counts as it nears the limit. It has no maxlength, which would silently cut what is pasted. */
export function LimitedText({ label, value, onChange, ...rest }: Props) {
  const note = useId();
  const length = characters(value);
  const over = length - LIMIT;
  return (
    <div class="limited">
      <textarea
        {...rest}
        dir="auto"
        rows={Math.min(8, value.split("\n").length)}
        aria-label={label}
        aria-invalid={over > 0}
        aria-describedby={note}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <p id={note} class={over > 0 ? "over" : "muted"} aria-live="polite">
        {over > -200 && `${length.toLocaleString("en")} of ${LIMIT.toLocaleString("en")}`}
        {over > 0 && `: remove ${plural(over, "character")} to send it.`}
      </p>
    </div>
  );
}
