import "./modes.css";
import { useEffect, useId, useState } from "preact/hooks";
import { api } from "../../api/client";
import { useLoad } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Code } from "../../components/Exact";
import { Notice } from "../../components/Notice";
import { apiPath } from "../../store/session";
import { TextField } from "../settings/parts/fields";
import { byLine } from "./lines";

interface Props {
  label: string;
  about: string;
  example: string;
  value: string;
  readOnly?: boolean;
  onChange: (value: string) => void;
}

/** Rules, one to a line. A phone's corrections would turn quotes and dashes into ones that no shell knows. */
export function RuleLines({ label, about, example, onChange, ...rest }: Props) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>
        <b>{label}</b>
      </label>
      <span id={`${id}-about`} class="muted small">
        {about}
      </span>
      <textarea
        {...rest}
        id={id}
        placeholder={`None yet. For example: ${example}`}
        aria-describedby={`${id}-about`}
        rows={Math.min(10, Math.max(2, rest.value.split("\n").length + 1))}
        spellcheck={false}
        autocapitalize="off"
        autocorrect="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

const TYPING_PAUSE_MS = 250;

type Rules = Omit<Schemas["Trial"], "command">;

/** Shows what the rules in the editor, saved or not, would make of a command. The server judges, with the code that decides for real. */
export function TryCommand(rules: Rules) {
  const [command, setCommand] = useState("");
  const typed = JSON.stringify({ ...rules, command });
  const [trial, setTrial] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setTrial(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, problem } = useLoad(async () => {
    const body = JSON.parse(trial) as Schemas["Trial"];
    return body.command.trim() ? api.post<Schemas["Verdict"]>(apiPath("/trials"), body).catch(byLine) : undefined;
  }, [trial]);
  const unguarded = rules.guardrails && data?.outcome !== "pauses";
  return (
    <div class="trial stack">
      <TextField type="search" label="Try a command" value={command} onChange={setCommand} />
      <div role="status">
        {command.trim() && (data || problem) && (
          <Notice icon={problem ? "alert" : data?.outcome === "runs" ? "done" : "info"}>
            <p>
              {problem?.detail ?? (unguarded ? "No guardrail matches it." : data?.why)}{" "}
              {data?.rules?.map((rule) => (
                <span key={rule}>
                  <Code text={rule} />{" "}
                </span>
              ))}
            </p>
          </Notice>
        )}
      </div>
    </div>
  );
}
