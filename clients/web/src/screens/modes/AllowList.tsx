import type { Schemas } from "../../api/types";
import { useUnsaved } from "../settings/parts/drafts";
import { SaveForm } from "../settings/parts/forms";
import { byLine, toRules, toText } from "./lines";
import { RuleLines, TryCommand } from "./RuleFields";

type AllowList = Schemas["AllowList"];

export interface TypedList {
  commands: string;
  tools: string;
}

export const typedList = (list?: AllowList): TypedList => ({
  commands: toText(list?.commands),
  tools: toText(list?.tools),
});

export const listOf = (typed: TypedList): AllowList => ({
  commands: toRules(typed.commands),
  tools: toRules(typed.tools),
});

export function AllowListFields(props: { value: TypedList; readOnly?: boolean; onChange: (typed: TypedList) => void }) {
  const { value, readOnly, onChange } = props;
  return (
    <div class="rules stack">
      <RuleLines
        label="Commands"
        about="One to a line. A command runs if every part of it starts with one of these, word for word."
        example="npm test"
        value={value.commands}
        readOnly={readOnly}
        onChange={(commands) => onChange({ ...value, commands })}
      />
      <RuleLines
        label="Tools"
        about="One to a line. Every call of the tool runs, except on files outside the project."
        example="WebSearch"
        value={value.tools}
        readOnly={readOnly}
        onChange={(tools) => onChange({ ...value, tools })}
      />
      <TryCommand allow={listOf(value)} />
    </div>
  );
}

interface Props {
  /** The id of what the list belongs to. */
  id: string;
  list?: AllowList;
  /** Offers Save though nothing has changed, for a list that must be saved again to count. */
  lapsed?: boolean;
  readOnly?: boolean;
  onSave: (list: AllowList) => Promise<unknown>;
}

export function AllowListForm({ id, list, lapsed, readOnly, onSave }: Props) {
  const [typed, setTyped] = useUnsaved<TypedList>(`allow:${id}`);
  const value = typed ?? typedList(list);
  return (
    <SaveForm
      changed={!readOnly && (!!typed || !!lapsed)}
      onSave={() => onSave(listOf(value)).catch(byLine)}
      onDiscard={() => setTyped(null)}
    >
      <AllowListFields value={value} readOnly={readOnly} onChange={setTyped} />
    </SaveForm>
  );
}
