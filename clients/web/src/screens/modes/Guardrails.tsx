import { useAction } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { useUnsaved } from "../settings/parts/drafts";
import { SaveForm } from "../settings/parts/forms";
import { byLine, toRules, toText } from "./lines";
import { RuleLines, TryCommand } from "./RuleFields";

type Guardrails = Schemas["Guardrails"];

const suggestions: Record<string, Pick<Guardrails, "commands" | "paths">> = {
  "Force pushes": { commands: ["git push --force*", "git push -f", "git push +*"] },
  "terraform apply": { commands: ["terraform apply", "terraform destroy"] },
  "kubectl delete": { commands: ["kubectl delete"] },
  ".env files": { paths: [".env", ".env.*"] },
};

const together = (a: Guardrails, b?: Guardrails): Guardrails => ({
  ...a,
  commands: [...(a.commands ?? []), ...(b?.commands ?? [])],
  paths: [...(a.paths ?? []), ...(b?.paths ?? [])],
});

const lacks = (all: Guardrails, some: Guardrails) =>
  (["commands", "paths"] as const).some((kind) => some[kind]?.some((rule) => !all[kind]?.includes(rule)));

const caps = { max_calls: "Most tool calls in a turn", max_failures: "Most failures of the same call" };

interface Props {
  /** The id of what they belong to. */
  id: string;
  guardrails: Guardrails;
  /** The workspace's, which hold beside a project's. */
  inherited?: Guardrails;
  readOnly: boolean;
  onSave: (guardrails: Guardrails) => Promise<unknown>;
}

export function GuardrailsForm({ id, guardrails, inherited, readOnly, onSave }: Props) {
  const saved = { ...guardrails, commands: toText(guardrails.commands), paths: toText(guardrails.paths) };
  const [typed, setTyped] = useUnsaved<typeof saved>(`guardrails:${id}`);
  const suggesting = useAction();
  const value = typed ?? saved;
  const rules = { ...value, commands: toRules(value.commands), paths: toRules(value.paths) };
  const all = together(rules, inherited);
  // A click saves, so it is offered only while that wouldn't save half-typed rules along with it.
  const offered = Object.entries(suggestions).filter(([, some]) => !readOnly && !typed && lacks(all, some));
  return (
    <SaveForm changed={!!typed} onSave={() => onSave(rules).catch(byLine)} onDiscard={() => setTyped(null)}>
      <div class="rules stack">
        <RuleLines
          label="Commands that pause"
          about="One to a line. * is any text. Other words may come between these, and flags in any order."
          example="git push --force*"
          value={value.commands}
          readOnly={readOnly}
          onChange={(commands) => setTyped({ ...value, commands })}
        />
        <RuleLines
          label="Protected paths"
          about="One to a line, matched at any depth. A folder takes in all under it."
          example="infra/prod/"
          value={value.paths}
          readOnly={readOnly}
          onChange={(paths) => setTyped({ ...value, paths })}
        />
        <div class="row">
          {(Object.keys(caps) as (keyof typeof caps)[]).map((cap) => (
            <label key={cap} class="field">
              {caps[cap]}
              <input
                type="number"
                min={0}
                placeholder="No cap"
                value={value[cap] || ""}
                readOnly={readOnly}
                onInput={(event) => setTyped({ ...value, [cap]: event.currentTarget.valueAsNumber || 0 })}
              />
            </label>
          ))}
        </div>
        <TryCommand guardrails={all} />
        {offered.length > 0 && (
          <div class="row">
            <span class="muted small">Switch on:</span>
            {offered.map(([name, some]) => (
              <Button
                key={name}
                icon="plus"
                busy={suggesting.busy}
                onClick={() => suggesting.run(() => onSave(together(rules, some)))}
              >
                {name}
              </Button>
            ))}
          </div>
        )}
        <Refusal problem={suggesting.problem} />
      </div>
    </SaveForm>
  );
}
