import type { ComponentChildren } from "preact";
import { useAction } from "../../../api/hooks";
import { Refusal } from "../../../components/Refusal";
import { Switch } from "../../../components/Switch";
import { useUnsaved } from "./drafts";
import { Choice, type Option, TextField } from "./fields";
import { SaveForm } from "./forms";
import { Section } from "./Page";

/** A setting as it is shown to someone who can't change it. */
export const Value = ({ children }: { children: ComponentChildren }) => <span class="tag value">{children}</span>;

interface SwitchProps {
  title: string;
  about: ComponentChildren;
  on: boolean;
  mayChange: boolean;
  onChange: (on: boolean) => Promise<unknown>;
}

export function SwitchSetting({ title, about, on, mayChange, onChange }: SwitchProps) {
  const action = useAction();
  const control = mayChange ? (
    <Switch hideLabel label={title} checked={on} onChange={(next) => action.run(() => onChange(next))} />
  ) : (
    <Value>{on ? "On" : "Off"}</Value>
  );
  return (
    <Section title={title} about={about} control={control}>
      <Refusal problem={action.problem} />
    </Section>
  );
}

interface ChoiceProps<T> {
  /** Names the unsaved choice. */
  id: string;
  title: string;
  about: string;
  options: Option<T>[];
  value: T;
  mayChange: boolean;
  onSave: (value: T) => Promise<unknown>;
}

export function ChoiceSetting<T extends string>({ id, title, about, options, mayChange, ...props }: ChoiceProps<T>) {
  const [picked, setPicked] = useUnsaved<T>(id);
  const value = picked ?? props.value;
  const saved = options.find((option) => option.value === props.value);
  return (
    <Section title={title} about={about}>
      {mayChange ? (
        <SaveForm changed={value !== props.value} onSave={() => props.onSave(value)} onDiscard={() => setPicked(null)}>
          <Choice hideLabel label={title} options={options} value={value} onChange={setPicked} />
        </SaveForm>
      ) : (
        <p>
          {saved?.label}. {saved?.about}
        </p>
      )}
    </Section>
  );
}

interface NameProps {
  label: string;
  /** The id of what is named. */
  id: string;
  name: string;
  onSave: (name: string) => Promise<unknown>;
}

export function NameSetting({ label, id, name, onSave }: NameProps) {
  const [typed, setTyped] = useUnsaved<string>(`name:${id}`);
  const value = typed ?? name;
  return (
    <Section title="Name">
      <SaveForm changed={typed !== null} onSave={() => onSave(value.trim())} onDiscard={() => setTyped(null)}>
        <TextField
          hideLabel
          required
          label={label}
          value={value}
          onChange={(text) => setTyped(text === name ? null : text)}
        />
      </SaveForm>
    </Section>
  );
}
