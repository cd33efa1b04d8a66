import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { me } from "../../../store/session";
import { type Role, roles } from "../../../text/roles";
import { useUnsaved } from "../parts/drafts";
import { optionsOf, Select, TextField } from "../parts/fields";
import { SaveForm } from "../parts/forms";
import { Section } from "../parts/Page";
import { changeWorkspace } from "../parts/place";

const TITLE = "Admit by domain or group";

const kinds = {
  domain: { label: "Domain", example: "example.com" },
  group: { label: "Group", example: "platform-team" },
};

interface Rule {
  kind: keyof typeof kinds;
  name: string;
  role: Role;
}

export function Admission({ rules: saved }: { rules: Schemas["Admission"][] }) {
  const [draft, setDraft] = useUnsaved<Rule[]>("admission");
  if (!me.value?.own_issuer && saved.length === 0) {
    return (
      <Section
        title={TITLE}
        about="People join by invitation. Admitting a whole domain or group needs a deployment that signs people in through your team's own issuer, such as Okta, Google or Entra."
      />
    );
  }
  const rules =
    draft ??
    saved.map(
      ({ domain, group = "", role }): Rule => ({ kind: domain ? "domain" : "group", name: domain || group, role }),
    );
  const add = (kind: Rule["kind"]) => setDraft([...rules, { kind, name: "", role: "developer" }]);
  return (
    <Section
      title={TITLE}
      about="Lets people in without an invitation, by their verified address or by a group from your issuer. The rules are read at every sign-in."
    >
      <SaveForm
        changed={!!draft}
        onSave={() => changeWorkspace({ admission: rules.map(({ kind, name, role }) => ({ [kind]: name, role })) })}
        onDiscard={() => setDraft(null)}
      >
        {rules.map((rule, place) => (
          <fieldset key={place} class="admission-rule" aria-label={`Rule ${place + 1}`}>
            <TextField
              required
              label={kinds[rule.kind].label}
              placeholder={kinds[rule.kind].example}
              value={rule.name}
              onChange={(name) => setDraft(rules.with(place, { ...rule, name }))}
            />
            <Select
              label="Joins as"
              options={optionsOf(roles).filter(({ value }) => value !== "owner" || rule.kind === "group")}
              value={rule.role}
              onChange={(role) => setDraft(rules.with(place, { ...rule, role }))}
            />
            <Button
              kind="quiet"
              icon="close"
              aria-label="Remove this rule"
              onClick={() => setDraft(rules.toSpliced(place, 1))}
            />
          </fieldset>
        ))}
        <div class="row">
          <Button icon="plus" onClick={() => add("domain")}>
            Add a domain
          </Button>
          <Button icon="plus" onClick={() => add("group")}>
            Add a group
          </Button>
        </div>
      </SaveForm>
    </Section>
  );
}
