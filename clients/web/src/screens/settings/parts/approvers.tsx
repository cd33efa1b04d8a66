import { roles } from "../../../text/roles";
import { useUnsaved } from "./drafts";
import { Choice, type Option } from "./fields";
import { SaveForm } from "./forms";
import type { Member } from "./place";
import { Rows } from "./Rows";

const NAMES_SHOWN = 6;

/** Says who a list of approvers admits. Null admits all. */
export function approversInWords(ids: string[] | null, members: Member[]): string {
  if (!ids) return "Everyone whose role allows it";
  const named = new Set(ids);
  const names = members.filter(({ id, role }) => named.has(id) && role !== "owner").map(({ name }) => name);
  if (names.length === 0) return "Owners only";
  if (names.length > NAMES_SHOWN) names.push(`${names.splice(NAMES_SHOWN - 1).length} more`);
  return new Intl.ListFormat("en-GB").format(["Owners", ...names]);
}

/** Member ids, null for everyone, or for a project the workspace's default. */
export type Approvers = string[] | null | "default";

interface Picked {
  who: "default" | "all" | "named";
  ids: string[];
}

interface Props {
  /** The id of the workspace or the project. */
  id: string;
  current: Approvers;
  /** The default in words, where following it is a choice. */
  fallback?: string;
  members: Member[];
  onSave: (approvers: Approvers) => Promise<unknown>;
}

export function ApproversForm({ id, current, fallback, members, onSave }: Props) {
  const [draft, setDraft] = useUnsaved<Picked>(`approvers:${id}`);
  const saved: Picked = Array.isArray(current) ? { who: "named", ids: current } : { who: current ?? "all", ids: [] };
  const { who, ids } = draft ?? saved;
  const options: Option<Picked["who"]>[] = [
    { value: "all", label: "Everyone whose role allows it", about: "Approvers, and developers for their own agents." },
    {
      value: "named",
      label: "Only named people",
      about: "Owners too. A developer who isn't named can't answer even their own agents.",
    },
  ];
  if (fallback) options.unshift({ value: "default", label: "The workspace's default", about: `${fallback}.` });
  const candidates = members.filter((m) => m.role === "approver" || m.role === "developer" || saved.ids.includes(m.id));
  const toggle = (member: string) =>
    setDraft({ who, ids: ids.includes(member) ? ids.filter((other) => other !== member) : [...ids, member] });
  // Someone ticked earlier may have left since, and would have no box to untick.
  const named = candidates.map((member) => member.id).filter((member) => ids.includes(member));
  return (
    <SaveForm
      changed={!!draft}
      onSave={() => onSave(who === "named" ? named : who === "all" ? null : who)}
      onDiscard={() => setDraft(null)}
    >
      <Choice
        hideLabel
        label="Who may answer"
        options={options}
        value={who}
        onChange={(who) => setDraft({ who, ids })}
      />
      {who === "named" && (
        <div class="stack named-people">
          <Rows label="People" items={candidates} words={({ name, email }) => `${name} ${email}`}>
            {(member) => (
              <label class="choice-option">
                <input type="checkbox" checked={ids.includes(member.id)} onChange={() => toggle(member.id)} />
                <span>
                  <bdi>{member.name}</bdi>{" "}
                  <span class="muted small">
                    {roles[member.role].label}
                    {member.name !== member.email && ` · ${member.email}`}
                  </span>
                </span>
              </label>
            )}
          </Rows>
          <p class="muted small">Who may answer: {approversInWords(named, members)}.</p>
        </div>
      )}
    </SaveForm>
  );
}
