import { useState } from "preact/hooks";
import type { Agent } from "../../api/types";
import { Button } from "../../components/Button";
import { openAgents } from "../../store/agents";
import { alphabetically, type Filter, filter, statusNames } from "../../store/filter";

type Choice = [value: string, label: string];

const statuses: Choice[] = [["yours", "Needs you"], ...Object.entries(statusNames).filter(([key]) => key !== "ended")];

const distinct = (choiceOf: (agent: Agent) => Choice) =>
  [...new Map(openAgents.value.map(choiceOf))].sort((a, b) => alphabetically(a[1], b[1]));

const setter = (field: keyof Filter) => (event: { currentTarget: { value: string } }) => {
  filter.value = { ...filter.value, [field]: event.currentTarget.value };
};

export function Filters() {
  const { text, status, project, runner } = filter.value;
  const [open, setOpen] = useState(!!(status || project || runner));
  return (
    <div class="filters">
      <input
        id="find"
        type="search"
        aria-label="Find an agent"
        placeholder="Find an agent"
        value={text}
        onInput={setter("text")}
      />
      <Button kind="quiet" icon="filter" aria-label="Filters" aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <>
          <Select label="State" field="status" choices={statuses} />
          <Select label="Project" field="project" choices={distinct((agent) => [agent.project_id, agent.project])} />
          <Select
            label="Runner"
            field="runner"
            choices={[["mine", "Mine, and any that need me"], ...distinct((agent) => [agent.runner_id, agent.runner])]}
          />
        </>
      )}
    </div>
  );
}

function Select({ label, field, choices }: { label: string; field: keyof Filter; choices: Choice[] }) {
  return (
    <select aria-label={label} value={filter.value[field]} onChange={setter(field)}>
      <option value="">Any {label.toLowerCase()}</option>
      {choices.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
}
